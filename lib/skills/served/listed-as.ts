import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import type { ServeAs, SkillDefinition } from "@/lib/skills/document";
import { stringList } from "@/lib/skills/schemas/schema";

/** A skill needs a description, and MCP does not. This one is not served. */
export const NO_DESCRIPTION = "Its server gives no description.";

export const ADDRESS_FIELD = { resource: "uri", template: "uriTemplate", prompt: "name" } as const;

function argumentsOf({ properties, required }: JsonObject): JsonObject[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, field]) => {
    const { title, description } = isJsonObject(field) ? field : {};
    return {
      name,
      ...(title !== undefined && { title }),
      ...(description !== undefined && { description }),
      required: stringList(required).includes(name),
    };
  });
}

/** A skill as an item of MCP's list of resources, templates or prompts. */
export function listedAs(
  { name, description, input_schema }: SkillDefinition,
  { kind, address, listing }: ServeAs,
): JsonObject {
  const taken = kind === "prompt" ? argumentsOf(input_schema) : [];
  return {
    name,
    ...listing,
    [ADDRESS_FIELD[kind]]: address,
    ...(description !== NO_DESCRIPTION && { description }),
    ...(taken.length > 0 && { arguments: taken }),
  };
}
