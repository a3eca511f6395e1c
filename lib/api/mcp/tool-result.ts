import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CallResult } from "@/lib/calls/call";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { acceptsInTime } from "@/lib/skills/schemas/accepts";
import { STAND_IN } from "./advertised-tool";
import { linksToRest } from "./artifact-resource";

function structuredContent({ answer, message }: CallResult, schema?: JsonObject): JsonObject | undefined {
  const { call_id, status, output } = answer;
  const isMarked = status === "succeeded" && message !== JSON.stringify(output);
  // Some clients give the model this in place of the text, so it too has lost its hidden characters.
  const shown = isMarked ? (JSON.parse(message) as JsonObject).untrusted_data : output;
  if (isJsonObject(shown) && (!schema || acceptsInTime(schema, shown))) return shown;
  return schema && { [STAND_IN]: { call_id, status, message: JSON.parse(message) as Json } };
}

/** `schema` is the output schema that this caller was given for the tool. */
export function toolResult(result: CallResult, schema: JsonObject | undefined): CallToolResult {
  const { call_id, skill, version, status, approval, output } = result.answer;
  const content = [{ type: "text" as const, text: result.message }, ...linksToRest(output)];
  const _meta = { "skillyard/call": { call_id, skill, version, status, approval } };
  if (status === "failed") return { content, isError: true, _meta };
  return { content, structuredContent: structuredContent(result, schema), isError: false, _meta };
}
