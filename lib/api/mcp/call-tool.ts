import {
  type CallToolRequest,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { CallResult } from "@/lib/calls/call";
import { inWords } from "@/lib/platform/message";
import { isRefusal, type Refusal } from "@/lib/platform/refusal";
import { chooseRelease } from "@/lib/routing/choose-release";
import { findVisible } from "@/lib/routing/visibility";
import { findBuiltIn } from "@/lib/runtime/built-ins/built-in-tools";
import type { Watch } from "@/lib/runtime/open-call";
import { withLoginLinks } from "@/lib/runtime/output/with-login-links";
import { type Promised, promisedBy } from "./advertised-tool";
import { askToSignIn, awaitSignIn } from "./ask-to-sign-in";
import { askByRetry, resumeByRetry } from "./confirm/ask-by-retry";
import { askOnStream } from "./confirm/ask-on-stream";
import { canAsk } from "./confirm/can-ask";
import { questionFor } from "./confirm/question";
import { takeAnswer } from "./confirm/take-answer";
import type { Exchange } from "./exchange";
import { runTool } from "./run-tool";
import { relinkResult } from "./served/relink";
import { isAskingSession } from "./session-id";
import { toolResult } from "./tool-result";
import { watchRequest } from "./watch/watch-request";

type Params = CallToolRequest["params"];

/** A hidden skill and an unknown one get the same answer, which therefore names neither. */
function requireOutputSchema({ services, caller }: Exchange, name: string): Promised {
  const skill = findVisible(services.catalogue, name, caller);
  const release = findBuiltIn(name) ?? (skill && chooseRelease(services, skill, caller));
  if (!release) {
    const message = inWords("mcp.no_such_tool");
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  return promisedBy(services.catalogue.bindingOf(release.definition).tool);
}

/** What REST answers with a status, such as a spent rate limit. As a result it reaches the model. */
function refusedResult({ status, message, retryAfterSeconds }: Refusal): CallToolResult {
  const error = { kind: status === 429 || status === 503 ? "limit" : "denied", message };
  return {
    content: [{ type: "text", text: JSON.stringify({ error }) }],
    isError: true,
    _meta: { "skillyard/refusal": { status, retry_after_seconds: retryAfterSeconds } },
  };
}

async function runAndConfirm(
  exchange: Exchange,
  server: Server,
  params: Params,
  context: ServerContext,
  watch: Watch,
): Promise<CallToolResult | InputRequiredResult> {
  const { schema, hasStandIn } = requireOutputSchema(exchange, params.name);
  const answer = async (ended: CallResult): Promise<CallToolResult> =>
    relinkResult(exchange, ended.answer.skill, await toolResult(exchange, ended, schema, hasStandIn));
  const settled = async (ended: Promise<CallResult>): Promise<CallToolResult> =>
    answer(await withLoginLinks(exchange.services, exchange.caller, await ended));
  const wasAskedToSignIn = await awaitSignIn(exchange, context, watch.signal);
  const resumed = wasAskedToSignIn ? undefined : resumeByRetry(exchange, params, context, watch);
  if (resumed) return settled(resumed);

  const result = await runTool(exchange, { name: params.name, arguments: params.arguments }, watch);
  const signIn = wasAskedToSignIn ? undefined : askToSignIn(exchange, context, result.answer);
  if (signIn) return signIn;
  const { approval, call_id } = result.answer;
  if (approval?.kind !== "confirm") return answer(result);

  const envelope = context.mcpReq.envelope as Record<string, unknown> | undefined;
  const asks = envelope
    ? canAsk(envelope[CLIENT_CAPABILITIES_META_KEY])
    : isAskingSession(exchange.sessionId);
  const question = asks ? await questionFor(exchange, call_id) : undefined;
  if (!question) return answer(result);
  if (envelope) return askByRetry(exchange, params, call_id, question);
  const action = await askOnStream(exchange, server, context, call_id, question, watch.signal);
  return settled(takeAnswer(exchange, call_id, action, watch));
}

export function callTool(
  exchange: Exchange,
  server: Server,
  params: Params,
  context: ServerContext,
): Promise<CallToolResult | InputRequiredResult> {
  return watchRequest(exchange, server, context, (watch) =>
    runAndConfirm(exchange, server, params, context, watch),
  ).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    exchange.services.telemetry.metrics.countRefusal(error.status);
    return refusedResult(error);
  });
}
