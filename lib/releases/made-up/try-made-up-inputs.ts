import { systemActor } from "@/lib/access/actor";
import type { Exchange } from "@/lib/connectors/shadow/exchange";
import { Routes } from "@/lib/connectors/shadow/route";
import { writeJson } from "@/lib/platform/exact-json";
import type { JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { eachApart } from "@/lib/releases/each-apart";
import { readSamples } from "@/lib/releases/sampling/sample-store";
import type { ReleaseServices } from "@/lib/releases/services";
import { settled } from "@/lib/releases/shadow/compare-runs";
import { runShadow } from "@/lib/releases/shadow/run-shadow";
import { warmUp } from "@/lib/releases/shadow/shadow-sandbox";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { Release } from "@/lib/routing/catalogue-skill";
import { consoleCaller } from "@/lib/runtime/console-caller";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { type MadeUp, NONE_MADE_UP } from "./made-up-evidence";
import { makeUpInputs } from "./make-up-inputs";

const PATIENCE_MS = 60_000;
const LOOKED_THROUGH = 20;
const LONGEST_SHOWN = 500;

export async function awaitingMadeUp({ db, rollouts }: ReleaseServices): Promise<ActiveRollout[]> {
  const staged = rollouts.all().filter(({ phase }) => phase === "staging");
  if (staged.length === 0) return [];
  const due = await db.rolloutReplay.findMany({
    where: { rolloutId: { in: staged.map(({ row }) => row.id) }, madeUp: null },
  });
  return staged.filter(({ row }) => due.some(({ rolloutId }) => rolloutId === row.id));
}

/** The answers that a recent, successful call got. They let a run go on past its requests with none sent. */
async function lentTape(services: ReleaseServices, { skill, row }: ActiveRollout): Promise<Exchange[]> {
  const latest = await services.db.callSample.findMany({
    where: { skill, version: row.baseVersion },
    select: { callId: true },
    orderBy: { callId: "desc" },
    take: LOOKED_THROUGH,
  });
  const samples = await readSamples(
    services,
    latest.map(({ callId }) => callId),
  );
  const [fullest = []] = [...samples.values()]
    .filter(({ output, tape }) => output !== undefined && !tape.some((each) => each.failure || each.cutShort))
    .map(({ tape }) => tape)
    .sort((a, b) => b.length - a.length);
  return fullest.map((exchange) => ({ ...exchange, ms: 0 }));
}

async function tryOn(
  services: ReleaseServices,
  rollout: ActiveRollout,
  stopping: AbortSignal,
): Promise<MadeUp> {
  const { row, base, candidate } = rollout;
  if (!base || changesOnlyWording(base.definition, candidate.definition)) return NONE_MADE_UP;
  const inputs = makeUpInputs(base.definition, candidate.definition);
  if (inputs.length === 0) return NONE_MADE_UP;
  const [released = [], staged = []] = [base, candidate].map(
    ({ definition }) => services.catalogue.bindingOf(definition).definitions,
  );
  const routes = new Routes([...released, ...staged]);
  const rules = { released, routes, accepts: () => false, isLive: true, sendsNothing: true };
  const world = {
    caller: consoleCaller(services, systemActor("release gate")),
    remembered: [],
    tape: await lentTape(services, rollout),
    recording: { draws: [], seed: row.id, clock: services.now().getTime() },
  };
  // Only its kind is kept, since its words may quote the lent answers.
  const faultOf = async (version: Release, sent: JsonObject): Promise<string | undefined> => {
    const { outcome, error } = settled(
      await runShadow(services, { ...world, sent }, version, rules, stopping),
    );
    return outcome === "failed" ? error?.kind : undefined;
  };
  await warmUp(services, [rollout], stopping);
  const found: MadeUp = { tried: 0, failures: [] };
  const endsAt = performance.now() + PATIENCE_MS;
  for (const input of inputs) {
    const isStaged = services.rollouts
      .of(rollout.skill)
      .some((each) => each.row.id === row.id && !each.row.endedAt);
    if (!isStaged || performance.now() > endsAt) break;
    found.tried += 1;
    const isSuspect = (await faultOf(candidate, input)) && !(await faultOf(base, input));
    const kind = isSuspect && (await faultOf(candidate, input));
    if (kind) found.failures.push({ input: storable(shorten(writeJson(input), LONGEST_SHOWN)), kind });
  }
  return found;
}

/** Looks for inputs that no agent has sent yet, on which a staged version fails and stable does not. */
export async function tryMadeUpInputs(services: ReleaseServices, stopping: AbortSignal): Promise<void> {
  const due = await awaitingMadeUp(services);
  await eachApart(services, due, { failure: "Cannot try made-up inputs", stopping }, async (rollout) => {
    const madeUp = JSON.stringify(await tryOn(services, rollout, stopping));
    await services.db.rolloutReplay.updateMany({ where: { rolloutId: rollout.row.id }, data: { madeUp } });
  });
}
