import {
  type GetPromptRequest,
  type GetPromptResult,
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { inWords } from "@/lib/platform/message";
import { findServed } from "@/lib/routing/served-skills";
import type { Watch } from "@/lib/runtime/open-call";
import { relink } from "./relink";
import { runServed } from "./run-served";

/** A hidden prompt and an unknown one get the same answer, which therefore names neither. */
export async function getPrompt(
  exchange: Exchange,
  { name, arguments: input = {} }: GetPromptRequest["params"],
  watch: Watch,
): Promise<GetPromptResult> {
  const served = findServed(exchange.services.catalogue, { kind: "prompt", address: name }, exchange.caller);
  if (!served) {
    const message = inWords("mcp.no_such_prompt");
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const result = (await runServed(
    exchange,
    served,
    { ...watch, input },
    isSpecType.GetPromptResult,
  )) as GetPromptResult;
  const messages = result.messages.map((message) => ({
    ...message,
    content: relink(exchange, served.connection, message.content),
  }));
  return { ...result, messages };
}
