import { z } from "zod";
import { stepFigures } from "@/lib/insights/counts/step-figures";
import { DAY_MS, endOfHour, type Slot } from "@/lib/platform/time-range";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Effect } from "@/lib/skills/document";
import { countContext } from "./evidence/count-context";
import { exposedSteps } from "./evidence/exposed-steps";
import { readLiveResults } from "./evidence/read-live-results";
import { testOutcomes } from "./evidence/test-outcomes";
import { tryPhrasings } from "./evidence/try-phrasings";
import type { Scorable } from "./find-scorable";
import { nextFix } from "./scores/next-fix";
import { fixSchema, scoreSchema } from "./scores/score";
import { contextEvidenceSchema, scoreContext } from "./scores/score-context";
import { correctnessEvidenceSchema, scoreCorrectness } from "./scores/score-correctness";
import { recoverabilityEvidenceSchema, scoreRecoverability } from "./scores/score-recoverability";
import { scoreTrigger, triggerEvidenceSchema } from "./scores/score-trigger";

export const LIVE_DAYS = 7;

export const assessmentSchema = z.object({
  version: z.string(),
  computed_at: z.string(),
  period: z
    .object({ from: z.string(), to: z.string() })
    .describe("The live calls that count, of any version."),
  next_fix: fixSchema.nullable(),
  trigger: scoreSchema.extend({ evidence: triggerEvidenceSchema }),
  correctness: scoreSchema.extend({ evidence: correctnessEvidenceSchema }),
  recoverability: scoreSchema.extend({ evidence: recoverabilityEvidenceSchema }),
  context: scoreSchema.extend({ evidence: contextEvidenceSchema }),
});

export type Assessment = z.output<typeof assessmentSchema>;

function liveSlot(now: Date): Slot {
  const end = endOfHour(now).getTime();
  return { from: new Date(end - LIVE_DAYS * DAY_MS), to: new Date(end) };
}

/** Gathers the evidence, one query at a time so as to hold one connection at most, and scores it. */
export async function assessSkill(
  services: RuntimeServices,
  { skill, versionId }: Scorable,
  stopping?: AbortSignal,
): Promise<Assessment> {
  const { catalogue } = services;
  const { name, stable } = skill;
  const { definition } = stable;
  const startedAt = services.now();
  const slot = liveSlot(startedAt);
  const period = { from: slot.from.toISOString(), to: slot.to.toISOString() };
  const effectOf = (nested: string): Effect | undefined => {
    const release = catalogue.find(nested)?.stable;
    return release && catalogue.bindingOf(release.definition).effect;
  };

  const phrasings = await tryPhrasings(services, skill);
  const results = {
    tests: await testOutcomes(services, { versionId, definition }, stopping),
    ...(await readLiveResults(services, skill, slot)),
  };
  const figures = definition.steps.length > 0 ? await stepFigures(services, { skill: name }, slot) : [];
  const steps = exposedSteps(
    definition,
    effectOf,
    new Map(figures.map(({ step, endings }) => [step, endings])),
  );
  const tokens = await countContext(catalogue, stable);

  const scores = {
    trigger: { ...scoreTrigger(name, phrasings), evidence: phrasings },
    correctness: { ...scoreCorrectness(name, period, results), evidence: results },
    recoverability: { ...scoreRecoverability(name, period, steps), evidence: steps },
    context: { ...scoreContext(name, tokens), evidence: tokens },
  };
  const computed_at = startedAt.toISOString();
  return { version: stable.version, computed_at, period, next_fix: nextFix(scores), ...scores };
}
