import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError } from "@modelcontextprotocol/server";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { readArtifact } from "@/lib/calls/artifacts/artifacts";
import { isShortened } from "@/lib/calls/log-marks";
import { readJson, writeMarked } from "@/lib/platform/exact-json";
import { isRefusalKind } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { chooseRelease } from "@/lib/routing/choose-release";
import type { Served } from "@/lib/routing/served-skills";
import { callTarget } from "@/lib/runtime/call-by-name";
import type { Watch } from "@/lib/runtime/open-call";

/** The log keeps a long output as an artifact, and a client must get it whole. */
async function whole({ services, caller }: Exchange, output: Json | undefined): Promise<Json | undefined> {
  if (!isShortened(output)) return output;
  const { bytes, mediaType } = await readArtifact(services, caller, String(output.artifact_id));
  return mediaType === "application/json" ? readJson(bytes.toString()) : bytes.toString();
}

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
    throw new ProtocolError(code, error.message, { call_id, kind: error.kind });
  }
  const output: unknown = JSON.parse(writeMarked((await whole(exchange, answer.output)) ?? null));
  if (isResult(output)) return output;
  const message = inWords("mcp.bad_served_result", { kind, callId: call_id });
  throw new ProtocolError(ProtocolErrorCode.InternalError, message, { call_id });
}
