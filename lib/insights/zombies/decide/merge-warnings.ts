import { agentsThatMayUse } from "@/lib/insights/zombies/agent-access";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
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
  return missing === undefined ? undefined : inWords("merge.mapping_lacks", { missing });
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
    misfit && say("merge.input_misfit", { name: into.name, misfit }),
    dropped.length > 0 && say("merge.output_lacks", { name: into.name, dropped }),
    losing.length > 0 && say("merge.agents_lose", { name: into.name, losing }),
    into.allowedRoles.length > 0 &&
      !isRolesAlike &&
      say("merge.needs_role", { roles: into.allowedRoles.join(" or ") }),
    strongestEffect([was, effect]) !== was && say("merge.stronger_effect", { was, name: into.name, effect }),
  ]);
}

/** What else follows when a skill's triggers are rewritten. */
export async function warnOfRewrite({ db }: RoutingServices, target: WorkingCopy): Promise<Remark[]> {
  const { name, stableId, draft, staging } = target.row;
  const publishes = rewrites(target, "stable");
  const fromFolder = { id: stableId ?? undefined, source: { startsWith: "folder:" } };
  const followsFolder = publishes && (await db.skillVersion.count({ where: fromFolder })) > 0;
  return remarksOn(name, [
    rewrites(target, "draft") && say("merge.changes_draft", { version: draft?.version }),
    staging &&
      (publishes || rewrites(target, "staging")) &&
      say("merge.restarts_rollout", { version: staging.version }),
    followsFolder && say("merge.leaves_folder"),
  ]);
}
