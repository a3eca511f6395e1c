import { clamp } from "es-toolkit";
import { inWords } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Case, identityOf, known, MAX_CASES } from "./cases/case";
import { gatherCases } from "./cases/gather-cases";
import { nameSkills } from "./cases/name-skills";
import { makeSetting, type Wish } from "./make-setting";
import { type Plan, SIDES } from "./plan";
import { stageFor } from "./stage";

export const DEFAULT_RUNS = 3;
export const KNOWN_CASES = { least: 200, forEachSkill: 10 };

export type Order = Wish & {
  runs: number;
  cases?: Case[] | undefined;
  add_known_cases?: boolean | undefined;
  skills?: string[] | undefined;
  max_cases?: number | undefined;
};

export async function makePlan(services: RuntimeServices, order: Order): Promise<Plan> {
  const setting = await makeSetting(services, order);
  const stage = stageFor(services, setting);
  const given = nameSkills(stage.candidate.catalogue, order.cases ?? []).map((each) => known("given", each));
  const changed = setting.changes.map(({ candidate }) => candidate.name);
  const skills = order.skills ?? (changed.length > 0 ? changed : order.candidates.map(({ name }) => name));
  const hidden = skills.filter((name) => !SIDES.some((side) => stage[side].lineup.find(name)));
  const focus = skills.length > 0 ? skills : stage.baseline.lineup.names();
  const limit =
    order.max_cases ?? clamp(skills.length * KNOWN_CASES.forEachSkill, KNOWN_CASES.least, MAX_CASES);
  const { cases, leftOut, warnings } =
    (order.add_known_cases ?? !order.cases)
      ? await gatherCases(services, stage, focus, Math.min(limit, MAX_CASES - given.length))
      : { cases: [], leftOut: 0, warnings: [] };
  if (hidden.length > 0)
    warnings.push(
      inWords("evaluation.hidden", { agent: setting.agent, names: shorten(hidden.join(", "), 500) }),
    );
  const asked = new Set(given.map(identityOf));
  const more = cases.filter((each) => !asked.has(identityOf(each)));
  return { ...setting, skills, cases: [...given, ...more], runs: order.runs, leftOut, warnings };
}
