import { type Actor, systemActor } from "@/lib/access/actor";
import { runTest } from "@/lib/authoring/checks/run-tests";
import type { Outbound } from "@/lib/connectors/outbound";
import type { TestOutcome } from "@/lib/insights/quality/scores/score-correctness";
import { inWords } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { DAY_MS } from "@/lib/platform/time-range";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition, SkillTest } from "@/lib/skills/document";
import { watchedOutbound } from "./watched-outbound";

/** For all of one version's tests, when nobody asked for them. */
const UNATTENDED_MS = 10_000;
/** A skill that it calls may have changed, and a failure may have been a busy moment. */
const KEPT_MS = { passed: DAY_MS, failed: 600_000 };

const READS_OUTSIDE = inWords("test.reads_outside");
const OUT_OF_TIME = inWords("test.out_of_time", { seconds: UNATTENDED_MS / 1000 });
const FAILED_OUTSIDE = inWords("test.failed_outside");

export type TestedVersion = { versionId: string; definition: SkillDefinition };

/** With a `deadline` the run is unattended, and sends nothing outside. */
async function outcomeOf(
  services: RuntimeServices,
  actor: Actor,
  definition: SkillDefinition,
  test: SkillTest,
  deadline?: AbortSignal,
): Promise<TestOutcome> {
  let reads_outside = false;
  const outbound = watchedOutbound(services.outbound, deadline !== undefined, () => {
    reads_outside = true;
  }) as Outbound;
  const { name, passed, message } = await runTest(
    { ...services, outbound },
    actor,
    definition,
    test,
    deadline,
  );
  if (deadline && (reads_outside || deadline.aborted)) {
    const reason = reads_outside ? READS_OUTSIDE : OUT_OF_TIME;
    return { name, outcome: "not_run", message: reason, reads_outside, ran_at: null };
  }
  const ran_at = services.now().toISOString();
  if (passed) return { name, outcome: "passed", message: null, reads_outside, ran_at };
  const why = reads_outside ? FAILED_OUTSIDE : shorten(message ?? "", 500);
  return { name, outcome: "failed", message: why, reads_outside, ran_at };
}

/** Runs every test as publishing does, with real reads and captured writes, and remembers how each ended. */
export async function runAndRemember(
  services: RuntimeServices,
  actor: Actor,
  { versionId, definition }: TestedVersion,
): Promise<void> {
  const results: TestOutcome[] = [];
  for (const test of definition.tests) results.push(await outcomeOf(services, actor, definition, test));
  await services.db.$executeRaw`
    INSERT INTO test_runs (version_id, outcomes, ran_at)
    SELECT id, ${JSON.stringify(results)}, ${services.now()} FROM skill_versions WHERE id = ${versionId}::uuid FOR KEY SHARE
    ON CONFLICT (version_id) DO UPDATE SET outcomes = excluded.outcomes, ran_at = excluded.ran_at`;
}

/** What is remembered of a version's tests, after running those that can run unattended if it is missing or old. */
export async function testOutcomes(
  services: RuntimeServices,
  { versionId, definition }: TestedVersion,
  stopping?: AbortSignal,
): Promise<TestOutcome[]> {
  if (definition.tests.length === 0) return [];
  const { db, now } = services;
  const run = await db.testRun.findUnique({ where: { versionId } });
  const known = run ? (JSON.parse(run.outcomes) as TestOutcome[]) : [];
  const keptMs = KEPT_MS[known.some(({ outcome }) => outcome === "failed") ? "failed" : "passed"];
  if (run && now().getTime() - run.ranAt.getTime() < keptMs) return known;

  const deadline = AbortSignal.any([AbortSignal.timeout(UNATTENDED_MS), ...(stopping ? [stopping] : [])]);
  const results: TestOutcome[] = [];
  for (const [at, test] of definition.tests.entries()) {
    const result = await outcomeOf(services, systemActor("quality"), definition, test, deadline);
    results.push(result.outcome === "not_run" ? (known[at] ?? result) : result);
  }
  stopping?.throwIfAborted();
  // An operator's run that ended meanwhile knows more than this one.
  await db.$executeRaw`
    INSERT INTO test_runs AS t (version_id, outcomes, ran_at)
    SELECT id, ${JSON.stringify(results)}, ${now()} FROM skill_versions WHERE id = ${versionId}::uuid FOR KEY SHARE
    ON CONFLICT (version_id) DO UPDATE SET outcomes = excluded.outcomes, ran_at = excluded.ran_at
    WHERE t.ran_at = ${run?.ranAt ?? null}::timestamptz`;
  return results;
}
