import { agentsThatMayUse } from "@/lib/insights/zombies/agent-access";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { breaksSchema } from "@/lib/releases/gate/breaks-schema";
import type { RoutingServices } from "@/lib/routing/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { strongestEffect } from "@/lib/skills/effect";
import type { Merge } from "./merge-blockers";
import { type Remark, remarksOn } from "./plan";
import { rewrites, type WorkingCopy } from "./working-copy";

function inputMisfit(old: SkillDefinition, next: SkillDefinition, mapping?: JsonObject): string | undefined {
  if (!mapping) return breaksSchema(old.input_schema, next.input_schema);
  const { required } = next.input_schema;
  const missing = (Array.isArray(required) ? required : []).find(
    (name) => !Object.hasOwn(mapping, String(name)),
  );
  return missing === undefined ? undefined : `The mapping lacks "${missing}", which is required.`;
}

/** Undefined where the skill does not say. */
function answerFields({ output_schema, result }: SkillDefinition): string[] | undefined {
  const fields = output_schema?.properties ?? result;
  return isJsonObject(fields) ? Object.keys(fields) : undefined;
}

/** What changes for those who still call the old name. */
export function warnOfMerge(services: RoutingServices, { source, target, redirect }: Merge): Remark[] {
  const { catalogue } = services;
  const [from, into] = [catalogue.find(source.row.name), catalogue.find(target.row.name)];
  const [old, next] = [source.stored.stable, target.stored.stable];
  if (!from?.stable || !into?.stable || !old || !next) return [];

  const misfit = inputMisfit(old, next, redirect.input);
  const given = redirect.output === undefined ? answerFields(next) : undefined;
  const dropped = (given && answerFields(old)?.filter((field) => !given.includes(field))) ?? [];
  const staying = agentsThatMayUse(services, into);
  const losing = agentsThatMayUse(services, from).filter((agent) => !staying.includes(agent));
  const isRolesAlike =
    from.allowedRoles.length > 0 && from.allowedRoles.every((role) => into.allowedRoles.includes(role));
  const { effect: was } = catalogue.bindingOf(from.stable.definition);
  const { effect } = catalogue.bindingOf(into.stable.definition);
  return remarksOn(from.name, [
    misfit &&
      `Its input does not fit ${into.name}, so calls to the old name may fail. ${misfit} Map the input.`,
    dropped.length > 0 && `The answer of ${into.name} lacks these fields of its own: ${dropped.join(", ")}.`,
    losing.length > 0 &&
      `These agents may not use ${into.name}, and so lose it: ${losing.join(", ")}. A merge grants nothing.`,
    into.allowedRoles.length > 0 &&
      !isRolesAlike &&
      `Its users will need the role ${into.allowedRoles.join(" or ")}.`,
    strongestEffect([was, effect]) !== was &&
      `Its effect is ${was}, and calls to its name will have that of ${into.name}: ${effect}.`,
  ]);
}

/** What else follows when a skill's triggers are rewritten. */
export async function warnOfRewrite({ db }: RoutingServices, target: WorkingCopy): Promise<Remark[]> {
  const { name, stableId, draft, staging } = target.row;
  const publishes = rewrites(target, "stable");
  const fromFolder = { id: stableId ?? undefined, source: { startsWith: "folder:" } };
  const followsFolder = publishes && (await db.skillVersion.count({ where: fromFolder })) > 0;
  return remarksOn(name, [
    rewrites(target, "draft") &&
      `Its draft, ${draft?.version}, gets the same change of triggers, and stays a draft.`,
    staging &&
      (publishes || rewrites(target, "staging")) &&
      `The rollout of its staged version, ${staging.version}, starts again, with the same settings.`,
    followsFolder && "It comes from the skills folder. From now on, changes to its files arrive as drafts.",
  ]);
}
