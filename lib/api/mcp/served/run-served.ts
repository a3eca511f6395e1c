import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError } from "@modelcontextprotocol/server";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { wholeOutput } from "@/lib/api/mcp/whole-output";
import { writeMarked } from "@/lib/platform/exact-json";
import { isRefusalKind } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { chooseRelease } from "@/lib/routing/choose-release";
import type { Served } from "@/lib/routing/served-skills";
import { callTarget } from "@/lib/runtime/call-by-name";
import type { Watch } from "@/lib/runtime/open-call";

/** Makes the call behind a resource or a prompt. These have no result for a failure, so it is a protocol error. */
export async function runServed<Result>(
  exchange: Exchange,
  { skill, kind }: Served,
  { input, uri, ...watch }: Watch & { input: JsonObject; uri?: string },
  isResult: (output: unknown) => output is Result,
): Promise<Result> {
  const { services, caller, idempotencyKey } = exchange;
  const target = chooseRelease(services, skill, caller);
  const { answer } = await callTarget(services, target, {
    ...watch,
    caller,
    arguments: input,
    idempotencyKey,
  });
  const { error, call_id } = answer;
  if (error?.kind === "not_found" && uri) throw new ResourceNotFoundError(uri, error.message);
  if (error) {
    const code = isRefusalKind(error.kind)
      ? ProtocolErrorCode.InvalidParams
      : ProtocolErrorCode.InternalError;
    const { kind, message, url, links = [] } = error;
    throw new ProtocolError(code, [message, ...links.map((link) => link.url)].join(" "), {
      call_id,
      kind,
      url,
    });
  }
  const output: unknown = JSON.parse(writeMarked((await wholeOutput(exchange, answer.output)) ?? null));
  if (isResult(output)) return output;
  const message = inWords("mcp.bad_served_result", { kind, callId: call_id });
  throw new ProtocolError(ProtocolErrorCode.InternalError, message, { call_id });
}
