import { MASK, scrubberFor } from "@/lib/platform/scrub";
import { shorten, storable } from "@/lib/platform/text";
import type { Pair, PairDetail, PairSide } from "@/lib/releases/evidence/pair";
import type { Sample } from "@/lib/releases/sampling/sample";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { fingerprintOf } from "@/lib/runtime/gates/claims";
import { sensitiveValues } from "@/lib/runtime/output/mask-sensitive";
import type { RuntimeServices } from "@/lib/runtime/services";
import { compareRuns, isBlind } from "./compare-runs";
import { shownValue, sideOf } from "./pair-detail";
import { rulesFor } from "./replay-rules";
import { runShadow, type ShadowRun } from "./run-shadow";
import { speedOf } from "./speed";

const MAX_KEYS = 50;
/** Stands for the differences past the first `MAX_KEYS`, so that none goes unseen. */
const MORE = "other fields";

/** A run that ended for want of an answer has not failed. Where the live call failed first, it got further. */
function hasPassed({ output, replay }: ShadowRun): boolean {
  return replay.halt !== undefined || output !== undefined;
}

/**
 * Runs the other version on a live call, and the live version once more, to learn which fields are noise.
 * Passing is judged on these two runs, which met the same conditions. Undefined for a pair that would prove nothing.
 */
export async function makePair(
  services: RuntimeServices,
  rollout: ActiveRollout,
  callId: string,
  sample: Sample,
  stopping: AbortSignal,
): Promise<Pair | undefined> {
  const { row, phase, base, candidate } = rollout;
  if (!base) return undefined;
  const liveIsNew = phase === "watch";
  const oldThenNew = <Value>(ofLive: Value, ofOther: Value): [Value, Value] =>
    liveIsNew ? [ofOther, ofLive] : [ofLive, ofOther];
  const [liveRelease, otherRelease] = oldThenNew(base, candidate);
  const rules = rulesFor(services, rollout, base);
  const [control, other] = await Promise.all([
    runShadow(services, sample, liveRelease, rules, stopping),
    runShadow(services, sample, otherRelease, rules, stopping),
  ]);

  // Dropping the calls that the live version does not repeat would favour one side wherever failures are random.
  const [controlPassed, otherPassed] = [hasPassed(control), hasPassed(other)];
  const bothPassed = controlPassed && otherPassed;
  const isUnproved = !controlPassed && other.replay.halt?.kind === "read";
  if (isUnproved || (bothPassed && (sample.output === undefined || control.replay.halt))) return undefined;
  const itself = bothPassed ? compareRuns(sample, control, liveIsNew) : undefined;
  const noise = new Set(itself?.differing);
  const differing = bothPassed
    ? compareRuns(sample, other, liveIsNew).differing.filter((key) => !noise.has(key))
    : [];

  const definitions = [base.definition, candidate.definition];
  // What only one version marks is masked wherever the other one puts it, too.
  const marked = [sample, control, other].flatMap(({ output, sensitive }) => [
    ...sensitive,
    ...definitions.flatMap(({ output_schema }) => (output ? sensitiveValues(output_schema, output) : [])),
  ]);
  const scrub = scrubberFor(marked, MASK, { cutOff: true });
  const keysOf = (keys: Iterable<string>): string[] =>
    [...new Set(keys)].sort().map((key) => storable(shorten(scrub(key), 200)));
  const differences = keysOf(differing);
  const blind = itself !== undefined && isBlind(itself);
  const [oldPassed, newPassed] = oldThenNew(controlPassed, otherPassed);
  const [oldMs, newMs] = oldThenNew(control.ms, other.ms);

  const isTimedApart = other.replay.hasReadForReal;
  const speed = bothPassed && !other.replay.halt ? speedOf(oldMs, newMs) : "tie";

  const detail = (): PairDetail => {
    const sideOfRun = (run: ShadowRun): PairSide =>
      sideOf({ ...run, writes: run.replay.writes.map(({ request }) => request) }, definitions, scrub);
    const writes = sample.tape.filter(({ effect }) => effect !== "read");
    const live =
      controlPassed === (sample.output !== undefined)
        ? sideOf({ ...sample, writes, error: controlPassed ? undefined : control.error }, definitions, scrub)
        : sideOfRun(control);
    const [old, next] = oldThenNew(live, sideOfRun(other));
    return { input: shownValue(sample.input, scrub), old, new: next };
  };
  return {
    rolloutId: row.id,
    phase,
    callId,
    inputKey: fingerprintOf(services, sample.input),
    oldPassed,
    newPassed,
    differences: differences.length > MAX_KEYS ? [...differences.slice(0, MAX_KEYS), MORE] : differences,
    noise: keysOf(noise).slice(0, MAX_KEYS),
    blind,
    oldMs,
    newMs,
    // Only a loss is timed again, and a win over a recording from another moment would offset a real one.
    speed: speed === "win" && isTimedApart ? "tie" : speed,
    isTimedApart,
    detail: oldPassed !== newPassed || differences.length > 0 || blind ? detail() : undefined,
  };
}
