import { mapValues, union } from "es-toolkit";
import { z } from "zod";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import type { SkillDefinition } from "@/lib/skills/document";

export const wordingSchema = z.object({
  description: z.string(),
  not_for: z.array(z.string()),
  examples: z.array(z.string()).describe("`trigger.examples`."),
  parameters: z.record(z.string(), z.string()).describe("The description of each top-level parameter."),
});

/** All that a proposal may change. */
export type Wording = z.output<typeof wordingSchema>;

export function propertiesOf({ input_schema: { properties } }: SkillDefinition): JsonObject {
  return isJsonObject(properties) ? properties : {};
}

export function wordingOf(definition: SkillDefinition): Wording {
  const { description, not_for, trigger } = definition;
  const parameters = mapValues(propertiesOf(definition), (schema) =>
    isJsonObject(schema) && typeof schema.description === "string" ? schema.description : "",
  );
  return { description, not_for, examples: trigger.examples, parameters };
}

/** Makes the change from `before` to `after`. Whatever else the definition has got since then stays. */
export function reword(definition: SkillDefinition, before: Wording, after: Wording): SkillDefinition {
  const { description, not_for, trigger, input_schema } = definition;
  const added = (field: "not_for" | "examples"): string[] =>
    after[field].filter((line) => !before[field].includes(line));
  const properties = mapValues(propertiesOf(definition), (schema, name) => {
    const words = Object.hasOwn(after.parameters, name) ? after.parameters[name] : undefined;
    return words && words !== before.parameters[name] && isJsonObject(schema)
      ? { ...schema, description: words }
      : schema;
  });
  return {
    ...definition,
    description: after.description === before.description ? description : after.description,
    not_for: union(not_for, added("not_for")),
    trigger: { ...trigger, examples: union(trigger.examples, added("examples")) },
    input_schema: isJsonObject(input_schema.properties) ? { ...input_schema, properties } : input_schema,
  };
}
