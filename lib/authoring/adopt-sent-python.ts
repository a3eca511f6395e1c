import { adoptPython } from "@/lib/formats/python/adopt-python";
import type { RuntimeServices } from "@/lib/runtime/services";
import { pinShared } from "@/lib/skills/code/pin-shared";
import type { SkillDefinition, SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { needsExecutor } from "@/lib/skills/needs-executor";
import { storedDefinition } from "@/lib/skills/read-document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { runKind } from "@/lib/skills/steps/actions";

/** Fills in a sent document's `entry`. A skill that has been published as instructions with such a file stays that. */
export async function adoptSentPython(
  { db }: RuntimeServices,
  document: SkillDocument,
): Promise<SkillDocument> {
  const adopted = adoptPython(document);
  if (adopted === document || document.needs_executor || runKind(document) !== "instructions") return adopted;
  const skill = await db.skill.findUnique({
    where: { key: skillKey(document.name) },
    select: { stable: true },
  });
  const stable = skill?.stable && storedDefinition(skill.stable);
  const onlyCarriesIt =
    stable && runKind(stable) === "instructions" && !stable.needs_executor && adoptPython(stable) !== stable;
  return onlyCarriesIt && document.instructions.trim() ? document : adopted;
}

/** A version that waits for an executor, with its Python as that executor, if it has any that can be. */
export function withOwnExecutor({ settings }: RuntimeServices, definition: SkillDefinition): SkillDefinition {
  const adopted = needsExecutor(definition) ? adoptPython(definition) : definition;
  return adopted === definition ? definition : pinShared(adopted, settings.get(SHARED_FILES));
}
