import { adoptPython } from "@/lib/formats/python/adopt-python";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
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
