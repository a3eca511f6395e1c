import { timeOfCall } from "@/lib/calls/call-id";
import { identityOf } from "@/lib/connectors/shadow/exchange";
import type { ReplayRules } from "@/lib/connectors/shadow/replay";
import { Routes } from "@/lib/connectors/shadow/route";
import { sameJson } from "@/lib/platform/json";
import { newReadKey } from "@/lib/releases/evidence/difference-keys";
import type { StoredSample } from "@/lib/releases/sampling/sample-store";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { Release } from "@/lib/routing/catalogue-skill";
import { placeOf, type Recording } from "@/lib/runtime/draws";
import type { PlacedDraw } from "@/lib/runtime/sandbox/protocol";
import type { RuntimeServices } from "@/lib/runtime/services";
import { withoutWording } from "@/lib/skills/field-classes";
import { hasSensitiveField } from "@/lib/skills/schemas/sensitive";
import type { Viewpoint } from "./compare-runs";
import type { NameOf } from "./differing-fields";
import { runShadow, type ShadowRun } from "./run-shadow";

export type Conditions = {
  /** The clock stands at the call's first reading. */
  stillClock?: boolean;
  readsAnew?: boolean;
  /** For the other version, in place of those that the live one drew. */
  draws?: PlacedDraw[];
};

const PLAIN_NAME = /^(?!.*\d{4})[@$]?[\p{L}\p{N}_-]{1,64}$/u;

/** A step that only the live version has, for each that only the other has, in order. */
function renamedPlaces(live: Release, other: Release): Map<string, string> {
  const [ours = [], theirs = []] = [live, other].map(({ definition: { name, steps } }) =>
    steps.map(({ id }) => placeOf(name, String(id))),
  );
  const added = theirs.filter((place) => !ours.includes(place));
  const gone = ours.filter((place) => !theirs.includes(place));
  return new Map(
    gone.length === added.length ? gone.map((place, index) => [place, added[index] ?? place]) : [],
  );
}

function clockPlaces(draws: PlacedDraw[]): string {
  return JSON.stringify(
    draws.flatMap(({ kind, place, branch }) => (kind === "clock" ? place + branch : [])).sort(),
  );
}

/** One recorded call, on which a rollout's two versions can be run as often as needed. */
export class Rematch implements Viewpoint {
  readonly rollout: ActiveRollout;
  readonly callId: string;
  readonly sample: StoredSample;
  readonly liveIsNew: boolean;
  /** The other version may mark a field, or recall a value, that the live one did not. */
  readonly isPrivate: boolean;
  readonly routes: Routes;
  readonly nameOf: NameOf;
  readonly #services: RuntimeServices;
  readonly #stopping: AbortSignal;
  readonly #live: Release;
  readonly #other: Release;
  readonly #rules: ReplayRules;
  readonly #renamed: Map<string, string>;

  constructor(
    services: RuntimeServices,
    rollout: ActiveRollout & { base: Release },
    { callId, sample }: { callId: string; sample: StoredSample },
    stopping: AbortSignal,
  ) {
    const { row, phase, base, candidate } = rollout;
    const reachOf = ({ definition }: Release): ReplayRules["released"] =>
      services.catalogue.bindingOf(definition).definitions;
    const both = [base, candidate].flatMap(reachOf);
    this.rollout = rollout;
    this.callId = callId;
    this.sample = sample;
    this.liveIsNew = phase === "watch";
    this.routes = new Routes(both);
    this.isPrivate =
      !sample.isPlain ||
      both.some(hasSensitiveField) ||
      sample.remembered.some(([, { isPrivate }]) => isPrivate);
    const source = this.isPrivate ? JSON.stringify(both.map(withoutWording)) : undefined;
    // Keys are kept long, and viewers read them, so a field whose name may itself be data goes unnamed.
    this.nameOf = (field) => (PLAIN_NAME.test(field) && (source?.includes(field) ?? true) ? field : "{}");
    this.#services = services;
    this.#stopping = stopping;
    [this.#live, this.#other] = this.oldThenNew(base, candidate);
    this.#renamed = renamedPlaces(this.#live, this.#other);
    this.#rules = {
      released: this.liveIsNew ? both : reachOf(base),
      routes: this.routes,
      // After a promotion both versions have been released.
      accepts: (route) => this.liveIsNew || row.accepted.includes(newReadKey(route)),
    };
  }

  oldThenNew<Value>(ofLive: Value, ofOther: Value): [Value, Value] {
    return this.liveIsNew ? [ofOther, ofLive] : [ofLive, ofOther];
  }

  /** The live version once more, so that both versions meet the same conditions. */
  control({ stillClock, readsAnew }: Conditions = {}): Promise<ShadowRun> {
    const world = { ...this.sample, recording: this.#recording(this.sample.draws ?? [], stillClock) };
    const rules = { ...this.#rules, isLive: true, readsAnew };
    return runShadow(this.#services, world, this.#live, rules, this.#stopping);
  }

  /** The other version, which gets the answers that `control` got. */
  async other(control: ShadowRun, { stillClock, readsAnew, draws }: Conditions = {}): Promise<ShadowRun> {
    const recording = this.#recording(draws ?? this.#asOthers(control.draws), stillClock);
    const world = { ...this.sample, tape: control.tape, downloads: control.downloads, recording };
    const run = await runShadow(
      this.#services,
      world,
      this.#other,
      { ...this.#rules, readsAnew },
      this.#stopping,
    );
    // Where both stop alike, the missing answer is not the reason.
    return run.outcome !== "passed" && run.outcome === control.outcome
      ? { ...run, lacksAnAnswer: false }
      : run;
  }

  /** Whether a run of the live version went as the live call did. One that did not is no measure for another. */
  isFaithful({ outcome, halt, lacksAnAnswer, leftOutAWrite }: ShadowRun): boolean {
    return (
      (outcome === "passed") === (this.sample.output !== undefined) &&
      !halt &&
      !lacksAnAnswer &&
      !leftOutAWrite
    );
  }

  /** An earlier version's call is evidence only if stable sends the same requests today, and gives the same result. */
  isEvidence({ tape, output, hasReadForReal, leftOutARead }: ShadowRun): boolean {
    const { sample } = this;
    if (this.liveIsNew || sample.version === this.#live.version) return true;
    const [now, then] = [tape, sample.tape].map((requests) => requests.map(identityOf).sort());
    return (
      !hasReadForReal &&
      !leftOutARead &&
      sameJson([now ?? [], output ?? null], [then ?? [], sample.output ?? null])
    );
  }

  /** If not, the two may have been given readings of different moments. */
  readClockAlike(control: ShadowRun, other: ShadowRun): boolean {
    return clockPlaces(this.#asOthers(control.draws)) === clockPlaces(other.draws);
  }

  #asOthers(draws: PlacedDraw[]): PlacedDraw[] {
    return draws.map((draw) => ({ ...draw, place: this.#renamed.get(draw.place) ?? draw.place }));
  }

  #recording(draws: PlacedDraw[], stillClock = false): Recording {
    const first = this.sample.draws?.find(({ kind }) => kind === "clock");
    return {
      draws: stillClock ? draws.filter(({ kind }) => kind !== "clock") : draws,
      seed: this.callId,
      clock: Number(first?.value ?? timeOfCall(this.callId)),
    };
  }
}
