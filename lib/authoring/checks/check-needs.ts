import type { Actor } from "@/lib/access/actor";
import { DEFAULT_TEAM, homeTeam, whyNotShared } from "@/lib/access/teams/membership";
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

/** The connections and skills that it uses, and that this library lacks or other teams have not shared. */
export function checkNeeds(
  { connections, catalogue, settings }: ConnectorServices,
  definition: SkillDefinition,
  actor?: Actor,
): FieldProblem[] {
  const { capabilities } = definition;
  const problems: FieldProblem[] = [];
  const report = (path: string, message: Message | undefined): void => {
    if (message) problems.push(sayAt(path, message));
  };
  const existing = catalogue.find(definition.name)?.team;
  // With no team to go by, nothing that a team owns is open to it.
  const team = existing ?? (actor ? (homeTeam(actor) ?? "") : DEFAULT_TEAM);
  const whyNoSkill = (name: string): Message | undefined => {
    if (skillKey(name) === skillKey(definition.name)) return undefined;
    const nested = catalogue.find(name);
    return nested?.stable ? whyNotShared("skill", nested, team) : say("need.unpublished_skill", { name });
  };
  const whyNoConnection = (name: string, action?: string): Message | undefined =>
    whyUnusable(connections, name, action) ?? whyNotShared("connection", connections.find(name), team);

  for (const { path, operation } of operationsOf(definition)) {
    const { action, params, connection } = operation;
    if (action === "skill" && typeof params.name === "string")
      report(`${path}.params.name`, whyNoSkill(params.name));
    if (action === "llm" && !connection && canDoWithout(operation)) continue;
    if (!isOutsideAction(action)) {
      report(`${path}.connection`, connection ? whyNoConnection(connection) : undefined);
    } else if (connection || action !== "http" || params.url === undefined) {
      const name = connection ?? impliedConnection(connections, action, capabilities.connections ?? []);
      const choose = action === "http" ? say("need.connection_or_url") : say("need.connection");
      report(`${path}.connection`, name ? whyNoConnection(name, action) : choose);
      if (name && !connection) report(`${path}.connection`, whyConnectionAbove(name, settings.get(CEILING)));
    }
  }
  for (const name of capabilities.connections ?? [])
    report("capabilities.connections", whyNoConnection(name));
  for (const name of capabilities.skills ?? []) report("capabilities.skills", whyNoSkill(name));
  return problems;
}
