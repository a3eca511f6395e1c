import type { CallToolResult } from "@modelcontextprotocol/server";
import { readArtifacts } from "@/lib/calls/artifacts/artifacts";
import type { CallResult } from "@/lib/calls/call";
import { markLongNumbers, readJson, writeForCaller, writeMarked } from "@/lib/platform/exact-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { firstMessage } from "@/lib/runtime/output/as-repeat";
import type { MarkedMessage } from "@/lib/runtime/output/tool-message";
import { acceptsInTime } from "@/lib/skills/schemas/accepts";
import { STAND_IN } from "./advertised-tool";
import type { Exchange } from "./exchange";
import { resultBlocks, withInlineFiles } from "./result-blocks";

type Files = Map<string, Buffer>;

function structuredContent(result: CallResult, files: Files, schema?: JsonObject): JsonObject | undefined {
  const { call_id, status, output, content } = result.answer;
  const message = firstMessage(result);
  const plain = writeForCaller(output ?? null);
  const isMarked = status === "succeeded" && message !== plain;
  // Some clients give the model this in place of the blocks, so it too has lost its hidden characters.
  const marked = (isMarked ? readJson(message) : { untrusted_data: readJson(plain) }) as MarkedMessage;
  const { untrusted_data: data = null, untrusted_extras: extras } = marked;
  // For the same reason, there is none where it would only name the media.
  const listsBlocks = !extras?.content && content?.some(({ type }) => type !== "text");
  if (!schema && (listsBlocks || (isJsonObject(data) && files.has(String(data.artifact))))) return undefined;
  const shown = content ? withInlineFiles(data, content, files) : data;
  if (isJsonObject(shown) && (!schema || acceptsInTime(schema, shown))) return JSON.parse(writeMarked(shown));
  return (
    schema && {
      [STAND_IN]: { call_id, status, message: JSON.parse(markLongNumbers(result.message)) as Json },
    }
  );
}

/** `schema` is the output schema that this caller was given for the tool. */
export async function toolResult(
  { services, caller }: Pick<Exchange, "services" | "caller">,
  result: CallResult,
  schema: JsonObject | undefined,
): Promise<CallToolResult> {
  const { call_id, skill, version, status, approval, repeated, artifacts = [] } = result.answer;
  const files = await readArtifacts(
    services,
    caller,
    artifacts.map(({ id }) => id),
  );
  const content = resultBlocks(result, files);
  const _meta = { "skillyard/call": { call_id, skill, version, status, approval, repeated } };
  if (status === "failed") return { content, isError: true, _meta };
  return { content, structuredContent: structuredContent(result, files, schema), isError: false, _meta };
}
