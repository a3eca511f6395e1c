import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Sending } from "@/lib/connectors/connector";
import { MAX_RESPONSE_DEPTH } from "@/lib/connectors/http/exchange";
import { readJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/text";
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
  noteBlocks: Sending["noteBlocks"],
): Json {
  const texts = result.content.flatMap((block) => (block.type === "text" ? block.text : []));
  const output = outputOf(result, texts);
  if ([output, result.content].some((part) => nestsDeeperThan(part, MAX_RESPONSE_DEPTH)))
    throw new Failure("limit", `${label} sent JSON that nests deeper than ${MAX_RESPONSE_DEPTH} levels.`);
  if (!result.isError) {
    const blocks = blocksBeside(result.content as JsonObject[], result.structuredContent as Json | undefined);
    if (blocks) noteBlocks(blocks);
    return output;
  }
  const said = texts.join("\n").trim() || JSON.stringify(result.structuredContent);
  throw new Failure(
    "business",
    shorten(scrub(said || `The tool "${tool}" failed, and gave no reason.`), 2_000),
  );
}
