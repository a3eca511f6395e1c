import { adoptPython } from "@/lib/formats/python/adopt-python";
import type { RoutingServices } from "@/lib/routing/services";
import { pinShared } from "@/lib/skills/code/pin-shared";
import type { SkillDefinition } from "@/lib/skills/document";
import { needsExecutor } from "@/lib/skills/needs-executor";
import { SHARED_FILES } from "@/lib/skills/shared-files";

/** A version that waits for an executor, with its Python as that executor, if it has any that can be. */
export function withOwnExecutor({ settings }: RoutingServices, definition: SkillDefinition): SkillDefinition {
  const adopted = needsExecutor(definition) ? adoptPython(definition) : definition;
  return adopted === definition ? definition : pinShared(adopted, settings.get(SHARED_FILES));
}
