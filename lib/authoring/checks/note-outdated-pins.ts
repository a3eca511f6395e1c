import { sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { Settings } from "@/lib/platform/settings";
import { someOf } from "@/lib/platform/some-of";
import { outdatedPaths } from "@/lib/skills/code/pin-shared";
import type { SkillDefinition } from "@/lib/skills/document";
import { SHARED_FILES } from "@/lib/skills/shared-files";

export function noteOutdatedPins(settings: Settings, definition: SkillDefinition): FieldProblem[] {
  const paths = outdatedPaths(definition, settings.get(SHARED_FILES));
  if (paths.length === 0) return [];
  return [sayAt("shared_files", "advice.outdated_shared_files", { paths: someOf(paths) })];
}
