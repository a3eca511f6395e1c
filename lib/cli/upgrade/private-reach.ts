import { isRefusal } from "@/lib/platform/refusal";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { WordServices } from "@/lib/routing/learning/words";
import { loadRelease } from "@/lib/runtime/load-release";
import type { SkillDefinition } from "@/lib/skills/document";
import { hasSensitiveField } from "@/lib/skills/schemas/sensitive";

export type UpgradeServices = WordServices & { catalogue: Catalogue };

/** A stored version, and all that it or today's stable can reach. Empty unless one of them has a marked field. */
export async function privateReach(
  services: UpgradeServices,
  skill: string,
  version: string | null,
): Promise<SkillDefinition[]> {
  const { catalogue } = services;
  const stored = await loadRelease(services, skill, { version: version ?? undefined }).catch(
    (error: unknown) => {
      if (!isRefusal(error)) throw error;
    },
  );
  const releases = [stored ?? [], catalogue.find(skill)?.stable ?? []].flat();
  const reached = releases.flatMap(({ definition }) => catalogue.bindingOf(definition).definitions);
  if (!reached.some(hasSensitiveField)) return [];
  return reached.filter((definition, at) => at === 0 || definition.name !== skill);
}
