import type { Actor } from "@/lib/access/actor";
import type { Caller } from "@/lib/access/caller";
import { demandScope } from "@/lib/access/teams/scope";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Refusal } from "@/lib/platform/refusal";
import { isVisible } from "@/lib/routing/visibility";
import type { SkillDefinition } from "@/lib/skills/document";
import { connectionNames } from "@/lib/skills/steps/actions";
import type { Personal } from "./personal";

const namesIn = new WeakMap<SkillDefinition[], string[]>();

/** Those that this skill, or any that it can reach, may use with its user's own login. */
export function personalConnections(
  { catalogue, connections }: ConnectorServices,
  definition: SkillDefinition,
): Personal[] {
  const { definitions } = catalogue.bindingOf(definition);
  const names = namesIn.get(definitions) ?? [...new Set(definitions.flatMap(connectionNames))];
  namesIn.set(definitions, names);
  return names.flatMap((name) => connections.personal(name) ?? []);
}

/** An operator signs in to the connections that their teams may use. */
export async function requireUsableBy(
  { db, connections }: ConnectorServices,
  actor: Actor,
  name: string,
): Promise<Personal> {
  await demandScope(db, actor, { usableConnection: "name" }, { name });
  const personal = connections.personal(name);
  if (!personal) throw new Refusal(404, "login.no_such_connection", { name });
  return personal;
}

/** An agent learns of no connection but those of the skills that its user can call. */
export function requireUsedBy(services: ConnectorServices, caller: Caller, name: string): Personal {
  const { catalogue, connections } = services;
  const personal = connections.personal(name);
  const isUsed =
    personal &&
    catalogue
      .all()
      .some(
        (skill) =>
          skill.stable &&
          isVisible(catalogue, skill, caller) &&
          personalConnections(services, skill.stable.definition).some((used) => used.name === name),
      );
  if (!isUsed) throw new Refusal(404, "login.no_such_connection", { name });
  return personal;
}
