import { flattenRoot } from "@/lib/formats/tools/flatten-root";
import { inlineSchema } from "@/lib/formats/tools/inline-schema";
import { readJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { describeProblems } from "@/lib/platform/refusal";
import { shorten } from "@/lib/platform/shorten";
import { acceptsInTime } from "@/lib/skills/schemas/accepts";
import { expandShorthand } from "@/lib/skills/schemas/expand-shorthand";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { admitsType, flatten } from "@/lib/skills/schemas/schema";
import { schemaProblems } from "@/lib/skills/schemas/schema-problems";

export const MAX_DEPTH = 100;

export type StructuredAnswer = {
  /** For the system prompt. Not every provider reads `format`, and none takes one for a list. */
  instruction: string;
  format: JsonObject | undefined;
  read: (text: string) => Json;
};

function parse(text: string): Json | undefined {
  try {
    // Models that are only asked for JSON often put it in a Markdown fence.
    return readJson(text.trim().replace(/^```(?:json)?(.*)```$/is, "$1"));
  } catch {
    return undefined;
  }
}

/** The provider gets a schema that it can take, and the answer is held to the one that was written. */
export function structuredAnswer(written: JsonObject, label: string): StructuredAnswer {
  const expanded = expandShorthand(written);
  const problems = schemaProblems(expanded, "output");
  if (problems.length > 0) {
    throw new Failure("business", "llm.bad_schema", { problems: describeProblems(problems) });
  }
  const schema = normalizeSchema(expanded);
  const inlined = inlineSchema(schema);
  return {
    instruction: `Answer with JSON alone. It must fit this JSON Schema: ${JSON.stringify(inlined)}`,
    format: admitsType(flatten([schema]), "object") ? flattenRoot(inlined) : undefined,
    read: (text) => {
      const value = parse(text);
      if (value !== undefined && !nestsDeeperThan(value, MAX_DEPTH) && acceptsInTime(schema, value))
        return value;
      throw new Failure("upstream", "llm.bad_answer", {
        label,
        isJson: value !== undefined,
        detail: shorten(text, 4_000),
      });
    },
  };
}
