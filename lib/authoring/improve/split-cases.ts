import { hash } from "node:crypto";
import { groupBy, sortBy, uniqBy } from "es-toolkit";
import type { KnownCase } from "@/lib/evaluations/cases/case";
import type { Parts } from "./state";

const DEALT = ["report", "select", "propose"] as const;

/**
 * Deals the skill's own cases, and then the others, evenly into three parts. Requests with one gist count once, so
 * no part holds another's in other words. The skill's own examples are known to any writer, so they only propose.
 */
export function splitCases(
  cases: KnownCase[],
  { name, examples, gistOf }: { name: string; examples: string[]; gistOf: (request: string) => string },
): Parts {
  const quoted = new Set(examples.map(gistOf));
  const distinct = uniqBy(cases, ({ request }) => gistOf(request));
  const {
    seen = [],
    own = [],
    others = [],
  } = groupBy(distinct, ({ request, skill }) => {
    if (quoted.has(gistOf(request))) return "seen";
    return skill === name ? "own" : "others";
  });
  const parts: Parts = { propose: [...seen], select: [], report: [] };
  for (const kind of [own, others]) {
    const shuffled = sortBy(kind, ["model_labelled", ({ request }) => hash("sha256", request)]);
    for (const [at, each] of shuffled.entries()) parts[DEALT[at % DEALT.length] as keyof Parts].push(each);
  }
  return parts;
}
