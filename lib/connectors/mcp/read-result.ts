import type { CallToolResult } from "@modelcontextprotocol/client";
import type { SendContext } from "@/lib/connectors/connector";
import { MAX_RESPONSE_DEPTH } from "@/lib/connectors/http/exchange";
import { refuseSecretsInFiles } from "@/lib/connectors/scrub-file";
import { readJson, writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { blocksBeside } from "./blocks-beside";
import type { Voice } from "./explain-mcp-error";

/** Servers with no structured content mostly put their JSON in a text block. */
function jsonOrText(text: string): Json {
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    return readJson(text);
  } catch {
    return text;
  }
}

function textsOf(blocks: JsonObject[]): string[] {
  return blocks.flatMap(({ type, text }) => (type === "text" ? String(text) : []));
}

function outputOf({ structuredContent, content }: CallToolResult, texts: string[]): Json {
  if (structuredContent !== undefined) return structuredContent as Json;
  if (texts.length < content.length) return { content: content as Json };
  return texts.length === 0 ? null : jsonOrText(texts.join("\n"));
}

/** A tool's result as a step's output. A tool's own error is written for the model, so it is passed on. */
export function readResult(
  result: CallToolResult,
  tool: string,
  { label, scrub }: Voice,
  noteBlocks: SendContext["noteBlocks"],
): Json {
  const texts = textsOf(result.content as JsonObject[]);
  const output = outputOf(result, texts);
  if ([output, result.content].some((part) => nestsDeeperThan(part, MAX_RESPONSE_DEPTH)))
    throw new Failure("limit", "service.too_deep", { label, max: MAX_RESPONSE_DEPTH });
  refuseSecretsInFiles(result.content as Json, scrub);
  const structured = result.structuredContent as Json | undefined;
  const blocks = blocksBeside(result.content as JsonObject[], structured);
  if (blocks) noteBlocks(blocks);
  if (!result.isError) return output;
  const isUnsaid =
    structured !== undefined && textsOf(blocks?.list ?? []).length === texts.filter(Boolean).length;
  const said = [...texts, isUnsaid ? writeJson(structured) : ""].join("\n").trim();
  const { code, message } = say("mcp.tool_failed", { hasSaid: said !== "", said, tool });
  throw new Failure("business", { code, message: shorten(scrub(message), 2_000) });
}
