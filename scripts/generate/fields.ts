import { z } from "zod";
import { KINDS } from "@/lib/connectors/kinds";

/** A row for each field of an object, or of a union's first object. A field with no description stops the run. */
export function fieldTable(schema: z.ZodType, heading = "Field"): string {
  const { shape } = (schema instanceof z.ZodUnion ? schema.options[0] : schema) as z.ZodObject;
  const rows = Object.entries<z.ZodType>(shape)
    .filter(([name]) => name !== "type")
    .map(([name, field]) => {
      if (!field.description) throw new Error(`The field ${name} needs a .describe(), for the reference.`);
      const fallback = field.safeParse(undefined).data;
      const isWorthSaying = fallback && typeof fallback !== "object";
      return `| \`${name}\` | ${field.description}${isWorthSaying ? ` Default: \`${fallback}\`.` : ""} |`;
    });
  return [`| ${heading} | Meaning |`, "| - | - |", ...rows].join("\n");
}

export function connectionTables(): string {
  return Object.entries(KINDS)
    .map(([type, { schema }]) => fieldTable(schema, `\`type: ${type}\``))
    .join("\n\n");
}
