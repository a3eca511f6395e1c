import { say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { LookAlike } from "@/lib/routing/search/find-look-alikes";
import type { SkillDefinition } from "@/lib/skills/document";
import { descriptionAdvice } from "./description-advice";
import { undescribedParameters } from "./undescribed-parameters";

const COMPETES_FROM = 0.6;
const ALMOST_SAME_FROM = 0.85;
const MAX_PARAMETERS = 10;

type Advised = Pick<SkillDefinition, "description" | "not_for" | "input_schema">;

/** What makes a skill hard to find, or to tell from another. `nearest` is the published skill most like it. */
export function routingAdvice(skill: Advised, nearest: LookAlike | undefined): FieldProblem[] {
  const advice = descriptionAdvice(skill.description).map((message) => sayAt("description", message));
  const { name, similarity = 0 } = nearest ?? {};
  if (similarity >= ALMOST_SAME_FROM) {
    advice.push(sayAt("description", "advice.almost_same", { name }));
  }
  if (skill.not_for.length === 0) {
    const message = similarity >= COMPETES_FROM ? say("advice.competes", { name }) : say("advice.no_not_for");
    advice.push(sayAt("not_for", message));
  }
  for (const path of undescribedParameters(skill.input_schema, "input_schema").slice(0, MAX_PARAMETERS)) {
    advice.push(sayAt(`${path}.description`, "advice.undescribed"));
  }
  return advice;
}
