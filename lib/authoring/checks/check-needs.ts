import { impliedConnection, whyUnusable } from "@/lib/connectors/choose-connection";
import type { ConnectorServices } from "@/lib/connectors/services";
import { type Message, say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { CEILING, whyConnectionAbove } from "@/lib/skills/ceiling";
import type { SkillDefinition, Step } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { isOutsideAction, operationsOf } from "@/lib/skills/steps/actions";

/** A step with another way out does not need the default model to be there. */
function canDoWithout({ optional, fallback }: Partial<Step>): boolean {
  return optional === true || fallback !== undefined;
}

/** The connections and skills that it uses, and that this library lacks. */
export function checkNeeds(
  { connections, catalogue, settings }: ConnectorServices,
  definition: SkillDefinition,
): FieldProblem[] {
  const { capabilities } = definition;
  const problems: FieldProblem[] = [];
  const report = (path: string, message: Message | undefined): void => {
    if (message) problems.push(sayAt(path, message));
  };
  const whyNoSkill = (name: string): Message | undefined =>
    catalogue.find(name)?.stable || skillKey(name) === skillKey(definition.name)
      ? undefined
      : say("need.unpublished_skill", { name });

  for (const { path, operation } of operationsOf(definition)) {
    const { action, params, connection } = operation;
    if (action === "skill" && typeof params.name === "string")
      report(`${path}.params.name`, whyNoSkill(params.name));
    if (action === "llm" && !connection && canDoWithout(operation)) continue;
    if (!isOutsideAction(action)) {
      report(`${path}.connection`, connection ? whyUnusable(connections, connection) : undefined);
    } else if (connection || action !== "http" || params.url === undefined) {
      const name = connection ?? impliedConnection(connections, action, capabilities.connections ?? []);
      const choose = action === "http" ? say("need.connection_or_url") : say("need.connection");
      report(`${path}.connection`, name ? whyUnusable(connections, name, action) : choose);
      if (name && !connection) report(`${path}.connection`, whyConnectionAbove(name, settings.get(CEILING)));
    }
  }
  for (const name of capabilities.connections ?? [])
    report("capabilities.connections", whyUnusable(connections, name));
  for (const name of capabilities.skills ?? []) report("capabilities.skills", whyNoSkill(name));
  return problems;
}
