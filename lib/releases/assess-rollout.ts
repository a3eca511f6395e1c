import type { ConnectorServices } from "@/lib/connectors/services";
import type { ListedEvaluation } from "@/lib/evaluations/list-evaluations";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords, say } from "@/lib/platform/message";
import { HOUR_MS } from "@/lib/platform/time-range";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { readsAlikeInSearch } from "@/lib/routing/routing-changes";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { outdatedStagings } from "@/lib/skills/lineage/outdated-stagings";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { explainDifference } from "./evidence/difference-keys";
import { seenBefore } from "./evidence/earlier-stagings";
import { readEvidence } from "./evidence/read-evidence";
import type { Weighing } from "./evidence/weigh-pairs";
import { type Concern, concernsAbout } from "./gate/concerns";
import { judge, type Terms, type Verdict } from "./gate/judge";
import { type MadeUp, madeUpConcerns, readMadeUp } from "./made-up/made-up-evidence";
import { readModelEvidence } from "./model-evidence";
import { replaysItself } from "./replay-on-staging";
import { type RoutingEvidence, readRouting, withoutWords } from "./routing-evidence";
import { countBacklog } from "./shadow/shadow-queue";

export type Trial = Pick<ActiveRollout, "row" | "base" | "candidate">;

export type Assessment = {
  evidence: Weighing;
  concerns: (Concern & { accepted: boolean })[];
  verdict: Verdict;
  isOutdated: boolean;
  routing: RoutingEvidence | undefined;
  madeUp: MadeUp | undefined;
  evaluations: ListedEvaluation[];
  /** Set where searches can prove it: how many it has been ranked on. */
  ranked: number | undefined;
};

function concernsFromTrial(row: RolloutRow, { blind }: Weighing, routing?: RoutingEvidence): Concern[] {
  const { lost = [], taken_examples = [], runs = [] } = routing ?? {};
  const failed = runs.filter(({ error }) => error).length;
  const messages = {
    routing: lost.length > 0 && say("concern.routing", { count: lost.length }),
    examples: taken_examples.length > 0 && say("concern.examples", { count: taken_examples.length }),
    runs: failed > 0 && say("concern.runs", { failed, count: runs.length }),
    noise: blind && say("concern.noise"),
    rollback: row.wasRolledBack && say("concern.rolled_back"),
  };
  // A run is made again once its read is accepted.
  const reads = [...new Set(runs.flatMap(({ waits_for }) => waits_for ?? []))].map((key) => ({
    key,
    ...say("concern.new_read", { subject: explainDifference(key).subject }),
  }));
  return [
    ...Object.entries(messages).flatMap(([what, message]) =>
      message ? { key: `review: ${what}`, ...message } : [],
    ),
    ...reads,
  ];
}

/** What the gate makes of a version's time in staging, as things stand. */
export async function assessRollout(
  services: ConnectorServices,
  db: Transaction,
  { row, base, candidate }: Trial,
): Promise<Assessment> {
  const { catalogue, vault, now } = services;
  const { evaluations, isAwaited, ...byModels } = await readModelEvidence(services, db, {
    row,
    base,
    candidate,
  });
  const evidence = await readEvidence(db, row, "staging");
  const stored = await readRouting(db, vault, row);
  const isPrivate = [base, candidate].some((each) => each && catalogue.bindingOf(each.definition).isPrivate);
  const routing = stored && isPrivate ? withoutWords(stored) : stored;
  const isWording = base !== undefined && changesOnlyWording(base.definition, candidate.definition);
  const earlier = isWording ? undefined : await seenBefore(db, row, candidate.definition);
  const madeUp = await readMadeUp(db, row);
  const concerns = [
    ...concernsAbout(catalogue, base?.definition, candidate.definition),
    ...concernsFromTrial(row, evidence, routing),
    ...madeUpConcerns(madeUp),
    ...byModels.concerns,
    ...(earlier ? [{ key: "review: earlier", ...earlier }] : []),
  ].map((concern) => ({ ...concern, accepted: row.accepted.includes(concern.key) }));
  const ranked = !base || isWording ? (routing?.ranked ?? 0) : undefined;
  const terms: Terms = {
    margin: row.margin,
    hoursLeft: row.minHours - (now().getTime() - row.startedAt.getTime()) / HOUR_MS,
    concerns: concerns.flatMap(({ accepted, message }) => (accepted ? [] : message)),
    ranked,
    awaitsRanking: routing
      ? routing.runs.some(({ waits_for }) => waits_for)
      : !readsAlikeInSearch(base?.definition, candidate.definition),
    awaitsMadeUp: !madeUp && !isWording && replaysItself(row),
    awaitsEvaluation: isAwaited,
    canPair: base !== undefined,
  };
  const backlog = judge(evidence, terms).isProven ? await countBacklog(db, row.id, row.provenAt ?? now()) : 0;
  const verdict = judge(evidence, { ...terms, backlog });
  // No evidence and no ruling settles this. Against a later stable, its losses may be only the fix that it lacks.
  const outdated = !row.endedAt && (await outdatedStagings(db, [row.skillId])).get(row.skillId);
  if (outdated) {
    verdict.state = "needs_review";
    verdict.isProven = false;
    verdict.summary = inWords("gate.outdated", { outdated });
    verdict.reasons = [verdict.summary];
  }
  return { evidence, concerns, verdict, isOutdated: Boolean(outdated), routing, madeUp, evaluations, ranked };
}
