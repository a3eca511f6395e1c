import { z } from "zod";
import type { ImportEntry, Rejection } from "@/lib/formats/import/entry";
import { readTool } from "@/lib/formats/import/read-tool";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { EFFECTS, jsonObject, SERVED_KINDS, type SkillDefinition, type Step } from "@/lib/skills/document";
import { isTemplate } from "@/lib/skills/templates/parse-template";

const snapshotSchema = z.object({
  /** For a resource or a template, its address on the server. */
  name: z.string(),
  /** These two are left out for a tool. */
  kind: z.enum(SERVED_KINDS).optional(),
  listing: jsonObject.optional(),
  /** What the server's hints say that it does. */
  hint: z.enum(EFFECTS),
  /** It writes, with `destructiveHint: false`. */
  only_adds: z.literal(true).optional(),
  description: z.string(),
  input_schema: jsonObject,
  output_schema: jsonObject.optional(),
});

/** A tool, or another offer, as its server described it. A skill keeps one in `metadata.mcp_tool`, to tell edits from the server's changes. */
export type ToolSnapshot = z.output<typeof snapshotSchema>;

export type ServerTool = { snapshot: ToolSnapshot; entry: ImportEntry };

export function snapshotOf({ metadata }: SkillDefinition): ToolSnapshot | undefined {
  return snapshotSchema.safeParse(metadata.mcp_tool).data;
}

export function withSnapshot<Definition extends SkillDefinition>(
  definition: Definition,
  snapshot: ToolSnapshot,
): Definition {
  return { ...definition, metadata: { ...definition.metadata, mcp_tool: snapshot as JsonObject } };
}

export function hintOf({ annotations }: JsonObject): ToolSnapshot["hint"] {
  const hints = isJsonObject(annotations) ? annotations : {};
  if (hints.readOnlyHint === true) return "read";
  return hints.destructiveHint === true ? "destructive" : "write";
}

/** A rejection's source is the tool's name, or else its place in the list. */
export function readServerTool(raw: Json, index: number): ServerTool | Rejection {
  if (!isJsonObject(raw) || typeof raw.name !== "string" || !raw.name.trim())
    return { source: `tool ${index + 1}`, ...say("server_tool.no_name") };
  const { name, title = null, description = null, inputSchema = null, outputSchema = null } = raw;
  const entry = readTool({ name, title, description, inputSchema, outputSchema }, name);
  if (!("document" in entry)) return entry;
  const { document } = entry;
  const onlyAdds =
    hintOf(raw) === "write" && isJsonObject(raw.annotations) && raw.annotations.destructiveHint === false;
  const snapshot: ToolSnapshot = {
    name,
    hint: hintOf(raw),
    ...(onlyAdds && { only_adds: true }),
    description: document.description,
    input_schema: document.input_schema,
    ...(document.output_schema && { output_schema: document.output_schema }),
  };
  return { snapshot, entry };
}

/** A tool's name as a step's param. Braces in it must not become an expression. */
export function toolParam(tool: string): string {
  return isTemplate(tool) ? `{{ ${JSON.stringify(tool)} }}` : tool;
}

/** The work of a step that hands the skill's input to a tool. */
export function callOf(tool: string): Pick<Step, "action" | "params"> {
  return { action: "mcp", params: { tool: toolParam(tool), arguments: "{{ input }}" } };
}
