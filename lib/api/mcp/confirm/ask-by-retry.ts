import {
  type CallToolRequest,
  type ElicitRequestFormParams,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { ownerKey } from "@/lib/access/caller";
import type { Exchange } from "@/lib/api/mcp/exchange";
import type { CallResult } from "@/lib/calls/call";
import { inWords } from "@/lib/platform/message";
import { fingerprintOf } from "@/lib/runtime/gates/fingerprint";
import type { Watch } from "@/lib/runtime/open-call";
import { takeAnswer } from "./take-answer";

type Params = CallToolRequest["params"];

const QUESTION = "confirm";

/** The call's id, signed together with who asked and for what. */
function stateFor({ services, caller }: Exchange, params: Params, callId: string): string {
  const bound = ["mcp-confirmation", callId, ownerKey(caller), params.name, params.arguments ?? {}];
  return `${callId}.${fingerprintOf(services, bound)}`;
}

/** Revision 2026-07-28: the result is the question, and the client repeats its request with the answer. */
export function askByRetry(
  exchange: Exchange,
  params: Params,
  callId: string,
  question: ElicitRequestFormParams,
): InputRequiredResult {
  return inputRequired({
    inputRequests: { [QUESTION]: inputRequired.elicit(question) },
    requestState: stateFor(exchange, params, callId),
  });
}

/** Undefined for a request that is no retry. An answer that comes with no state counts for nothing. */
export function resumeByRetry(
  exchange: Exchange,
  params: Params,
  { mcpReq }: ServerContext,
  watch: Watch,
): Promise<CallResult> | undefined {
  const state = mcpReq.requestState<string>();
  if (state === undefined) return undefined;
  const [callId = ""] = state.split(".", 1);
  if (state !== stateFor(exchange, params, callId)) {
    const message = inWords("mcp.foreign_state");
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const response = inputResponse(mcpReq.inputResponses, QUESTION);
  return takeAnswer(exchange, callId, response.kind === "elicit" ? response.action : "cancel", watch);
}
