import { isJsonObject, sameJson } from "@/lib/platform/json";
import type { SkillDefinition } from "./document";

/** Whether it was imported from an MCP server, and still has that server's output schema. */
export function hasServersSchema({ metadata: { mcp_tool: tool }, output_schema }: SkillDefinition): boolean {
  return isJsonObject(tool) && sameJson(tool.output_schema, output_schema);
}
