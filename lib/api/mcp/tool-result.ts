import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CallResult } from "@/lib/calls/call";
import { markLongNumbers, readJson, writeForCaller, writeMarked } from "@/lib/platform/exact-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { firstMessage } from "@/lib/runtime/output/as-repeat";
import { acceptsInTime } from "@/lib/skills/schemas/accepts";
import { STAND_IN } from "./advertised-tool";
import { linksToRest } from "./artifact-resource";

function structuredContent(result: CallResult, schema?: JsonObject): JsonObject | undefined {
  const { call_id, status, output } = result.answer;
  const message = firstMessage(result);
  const plain = output === undefined ? undefined : writeForCaller(output);
  // Some clients give the model this in place of the text, so it too has lost its hidden characters.
  const isMarked = status === "succeeded" && message !== plain;
  const shown = isMarked ? (readJson(message) as JsonObject).untrusted_data : plain && readJson(plain);
  if (isJsonObject(shown) && (!schema || acceptsInTime(schema, shown))) return JSON.parse(writeMarked(shown));
  return (
    schema && {
      [STAND_IN]: { call_id, status, message: JSON.parse(markLongNumbers(result.message)) as Json },
    }
  );
}

/** `schema` is the output schema that this caller was given for the tool. */
export function toolResult(result: CallResult, schema: JsonObject | undefined): CallToolResult {
  const { call_id, skill, version, status, approval, repeated, output } = result.answer;
  const content = [{ type: "text" as const, text: result.message }, ...linksToRest(output)];
  const _meta = { "skillyard/call": { call_id, skill, version, status, approval, repeated } };
  if (status === "failed") return { content, isError: true, _meta };
  return { content, structuredContent: structuredContent(result, schema), isError: false, _meta };
}
