import { isJsonObject } from "@/lib/platform/json";
import { expandShorthand } from "@/lib/skills/schemas/expand-shorthand";
import { type Gathered, take } from "./gather-fields";
import { Unreadable } from "./unreadable";

/** `input` is the input schema. `output` is the output schema, or prose that becomes its description. */
export function readSchemas(gathered: Gathered): void {
  const { fields, metadata } = gathered;
  for (const short of ["input", "output"]) {
    const field = `${short}_schema`;
    const value = take(gathered, short);
    if (value === undefined) continue;
    if (short === "input" || isJsonObject(value)) {
      if (fields.has(field)) throw new Unreadable("field.two_schemas", { short, field });
      fields.set(field, value);
      continue;
    }
    const schema = fields.get(field) ?? {};
    const described = isJsonObject(schema) &&
      typeof value === "string" && { description: value.trim(), ...expandShorthand(schema) };
    // Prose such as "string" would be taken for the type of a field named "description".
    const fits =
      described && described.description === String(value).trim() && expandShorthand(described) === described;
    if (fits) fields.set(field, described);
    else metadata.set(short, value);
  }
}
