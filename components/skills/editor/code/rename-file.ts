import { withFieldRenamed } from "@/components/schema-form/json-fields";
import { mapOperations } from "@/components/skills/editor/steps/map-operations";
import type { SkillDocument } from "@/lib/skills/document";

/** A step that uses the file as its prompt follows it. */
export function renameFile(
  { files, steps }: SkillDocument,
  from: string,
  to: string,
): Partial<SkillDocument> {
  return {
    files: withFieldRenamed(files, from, to),
    steps: steps.map((step) =>
      mapOperations(step, ({ action, params }) =>
        action === "llm" && (params.template === from || params.template === `./${from}`)
          ? { ...params, template: to }
          : params,
      ),
    ),
  };
}
