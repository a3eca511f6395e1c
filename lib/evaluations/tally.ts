import { sumBy } from "es-toolkit";
import { z } from "zod";
import { examplesOf } from "@/lib/routing/search/entry";
import type { Setting, Side } from "./plan";
import type { Result } from "./results";
import { chanceOfAtLeast } from "./sign-test";

export const SIGNIFICANCE = 0.05;

const scoreSchema = z.object({ right: z.int(), total: z.int() });

export const tallySchema = z.object({
  baseline: scoreSchema,
  candidate: scoreSchema,
  wins: z.int().describe("Runs in which only the candidate was right."),
  losses: z.int().describe("Runs in which only the baseline was."),
  errors: z.int().describe("Runs in which a provider failed. They are in neither total."),
  unanswered: z.int().describe("Cases in which every run was an error."),
  difference: z.object({
    better_cases: z.int(),
    worse_cases: z.int(),
    p: z.number().describe("The chance of so uneven a split of those cases, were the two sides alike."),
    verdict: z.enum(["same", "noise", "better", "worse"]),
  }),
  regression: z.boolean(),
  regressed: z
    .array(z.string().nullable())
    .describe("The skills whose cases got worse. Null is the cases for none."),
});

export type Tally = z.output<typeof tallySchema>;

type Weighed = { subject: string | null; gain: number; isAlwaysLost: boolean };

export function answered({
  runs,
}: Pick<Result, "runs">): Extract<Result["runs"][number], { baseline: unknown }>[] {
  return runs.filter((run) => "baseline" in run);
}

/** The candidate's right runs, less the baseline's. */
export function gainOf(result: Pick<Result, "runs">): number {
  return sumBy(
    answered(result),
    ({ baseline, candidate }) => Number(candidate.right) - Number(baseline.right),
  );
}

function split(cases: Weighed[]): { better: number; worse: number } {
  return {
    better: cases.filter(({ gain }) => gain > 0).length,
    worse: cases.filter(({ gain }) => gain < 0).length,
  };
}

function isSurelyWorse(cases: Weighed[]): boolean {
  const { better, worse } = split(cases);
  return chanceOfAtLeast(worse, better) < SIGNIFICANCE;
}

function newExamples({ changes }: Pick<Setting, "changes">): Set<string> {
  return new Set(
    changes.flatMap(({ baseline, candidate }) => {
      const [before = [], after = []] = [baseline, candidate].map(
        ({ stable }) => stable && examplesOf(stable.definition),
      );
      return after.filter((example) => !before.includes(example));
    }),
  );
}

/**
 * Any change to a prompt tips some close choices among the other tools, as often one way as the other. A loss is the
 * change's doing if a changed skill lost the request, took it, or pushed its skill out of the offer.
 */
function isItsDoing(changed: Set<string>, result: Result): boolean {
  if (changed.size === 0 || changed.has(result.skill ?? "")) return true;
  return answered(result).some(
    ({ baseline, candidate }) =>
      changed.has(candidate.skill ?? "") || (baseline.offered && !candidate.offered),
  );
}

/**
 * Totals count runs. The test counts cases, since the runs of one case are no separate evidence.
 * A skill has regressed if its cases lose more than they win, and the change loses one every time or the split is no chance.
 */
export function tallyResults(setting: Pick<Setting, "changes">, results: Result[]): Tally {
  const runs = results.flatMap(answered);
  const scoreOf = (side: Side): Tally[Side] => ({
    right: runs.filter((run) => run[side].right).length,
    total: runs.length,
  });
  const quoted = newExamples(setting);
  const changed = new Set(setting.changes.map(({ candidate }) => candidate.name));
  const cases = results.map((result): Weighed => {
    const gain = gainOf(result);
    return {
      subject: result.skill ?? result.not_skill ?? null,
      // Winning a request that the change itself quotes shows nothing, and must not hide a loss.
      gain: quoted.has(result.request) ? Math.min(0, gain) : gain,
      isAlwaysLost: gain < 0 && -gain === answered(result).length && isItsDoing(changed, result),
    };
  });
  const bySubject = new Map<string | null, Weighed[]>();
  for (const each of cases) {
    const own = bySubject.get(each.subject) ?? [];
    own.push(each);
    bySubject.set(each.subject, own);
  }
  const isWorseInAll = isSurelyWorse(cases);
  const regressed = [...bySubject].flatMap(([subject, own]) => {
    const isSure = isWorseInAll || isSurelyWorse(own) || own.some(({ isAlwaysLost }) => isAlwaysLost);
    return isSure && sumBy(own, ({ gain }) => gain) < 0 ? [subject] : [];
  });
  const { better, worse } = split(cases);
  const p = Math.min(1, 2 * chanceOfAtLeast(Math.max(better, worse), Math.min(better, worse)));
  const direction = better > worse ? "better" : "worse";
  return {
    baseline: scoreOf("baseline"),
    candidate: scoreOf("candidate"),
    wins: runs.filter(({ baseline, candidate }) => candidate.right && !baseline.right).length,
    losses: runs.filter(({ baseline, candidate }) => baseline.right && !candidate.right).length,
    errors: sumBy(results, (result) => result.runs.length) - runs.length,
    unanswered: results.filter((result) => answered(result).length === 0).length,
    difference: {
      better_cases: better,
      worse_cases: worse,
      p,
      verdict: better + worse === 0 ? "same" : p < SIGNIFICANCE ? direction : "noise",
    },
    regression: isWorseInAll || regressed.length > 0,
    regressed,
  };
}
