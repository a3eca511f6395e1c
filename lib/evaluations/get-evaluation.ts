import { mapValues, pick } from "es-toolkit";
import { z } from "zod";
import { isMember } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import { MASK } from "@/lib/platform/scrub";
import { ownsSkill } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";
import { knownCaseSchema, subjectOf } from "./cases/case";
import { runSchema } from "./choice";
import { EVALUATION_ROW, evaluationHeadSchema, evaluationIdSchema, headOf } from "./evaluation-row";
import { openPlan, SIDES } from "./plan";
import { planView, planViewSchema } from "./plan-view";
import { type Result, readResults } from "./results";
import { answered, gainOf, tallyResults, tallySchema } from "./tally";

const mistakeSchema = z.object({
  expected: z.string().nullable().describe("Null where none should be called, or any but the chosen one."),
  chosen: z.string().nullable().describe("The expected skill itself, where its arguments were wrong."),
  baseline: z.int(),
  candidate: z.int(),
});

export const evaluationSchema = z
  .object({
    ...evaluationHeadSchema.shape,
    ...planViewSchema.shape,
    ...tallySchema.shape,
    mistakes: z.array(mistakeSchema).describe("Which skill is mistaken for which, in runs."),
    results: z.array(
      knownCaseSchema.extend({
        runs: z.array(runSchema),
        gain: z.int().describe("The candidate's right runs, less the baseline's."),
        changed: z.boolean().describe("Some run chose another skill, or went from right to wrong or back."),
      }),
    ),
  })
  .meta({ id: "Evaluation" });

export type EvaluationView = z.output<typeof evaluationSchema>;

function mistakesIn(results: Result[]): EvaluationView["mistakes"] {
  const cells = new Map<string, z.output<typeof mistakeSchema>>();
  for (const result of results) {
    for (const run of answered(result)) {
      for (const side of SIDES.filter((each) => !run[each].right)) {
        const pair = { expected: result.skill, chosen: run[side].skill };
        const cell = cells.get(JSON.stringify(pair)) ?? { ...pair, baseline: 0, candidate: 0 };
        cell[side]++;
        cells.set(JSON.stringify(pair), cell);
      }
    }
  }
  return [...cells.values()].sort((a, b) => b.candidate - a.candidate || b.baseline - a.baseline);
}

function hasChanged(result: Result): boolean {
  return answered(result).some(
    ({ baseline, candidate }) => baseline.skill !== candidate.skill || baseline.right !== candidate.right,
  );
}

/** Another team's case counts like any other, and its words are not shown. */
function withoutWords(result: Result): Result {
  const runs = result.runs.map((run) =>
    "error" in run
      ? { error: MASK }
      : mapValues(run, (choice) => pick(choice, ["skill", "right", "offered"])),
  );
  return { ...result, request: MASK, messages: [], input: undefined, runs };
}

export const getEvaluation = verb({
  access: "calls:read",
  scope: { evaluation: "id" },
  input: z.object({ id: evaluationIdSchema }),
  run: async (platform: RoutingServices, actor, { id }): Promise<EvaluationView> => {
    const row = await platform.db.evaluation.findUnique({ include: EVALUATION_ROW.include, where: { id } });
    if (!row) throw new Refusal(404, "evaluation.not_found");
    const plan = openPlan(platform, row);
    const results = await readResults(platform, platform.db, id, plan);
    const ownsAgent = isMember(actor, platform.keyring.agent(plan.agent)?.team ?? "");
    const isShown = (result: Result): boolean => {
      const skill = platform.catalogue.find(subjectOf(result) ?? "");
      if (result.origin === "example") return true;
      return skill && result.origin !== "search" ? ownsSkill(platform, actor, skill.name) : ownsAgent;
    };
    return {
      ...headOf(row),
      ...planView(plan),
      ...tallyResults(plan, results),
      mistakes: mistakesIn(results),
      results: results.map((result) => ({
        ...(isShown(result) ? result : withoutWords(result)),
        gain: gainOf(result),
        changed: hasChanged(result),
      })),
    };
  },
});
