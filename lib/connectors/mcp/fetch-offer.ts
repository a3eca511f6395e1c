import {
  type Client,
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import { omit, omitBy } from "es-toolkit";
import { MAX_RESPONSE_DEPTH } from "@/lib/connectors/http/exchange";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { mcpAction } from "@/lib/skills/actions/mcp";
import { jsonObject } from "@/lib/skills/document";
import { fitsTemplate } from "@/lib/skills/served/address-template";
import { readParams } from "@/lib/skills/steps/read-params";
import type { Voice } from "./explain-mcp-error";

const resourceSchema = mcpAction.schema.pick({ resource: true, fits: true }).required({ resource: true });
const promptSchema = mcpAction.schema.pick({ prompt: true, arguments: true }).required({ prompt: true });

/** Revision 2025-11-25 has a code of its own for a resource that is not there. */
const REFUSALS: number[] = [ProtocolErrorCode.InvalidParams, ProtocolErrorCode.ResourceNotFound];

export type OfferRequest = { method: "resources/read" | "prompts/get"; params: JsonObject };

/** Undefined for params that call a tool. */
export function offerRequest(params: JsonObject): OfferRequest | undefined {
  if (params.tool !== undefined) return undefined;
  if (params.prompt !== undefined) {
    const { prompt, arguments: given } = readParams(promptSchema, params, "mcp");
    return { method: "prompts/get", params: { name: prompt, arguments: given ?? {} } };
  }
  if (params.resource === undefined) return undefined;
  const { resource, fits } = readParams(resourceSchema, params, "mcp");
  if (fits !== undefined && !fitsTemplate(fits, resource))
    throw new Failure("denied", "mcp.address_misfit", { fits });
  return { method: "resources/read", params: { uri: resource } };
}

/** Without what the protocol says about this one hop. */
function ownFields({ _meta, ...result }: JsonObject): JsonObject {
  const meta = omitBy(isJsonObject(_meta) ? _meta : {}, (_value, key) =>
    String(key).startsWith("io.modelcontextprotocol/"),
  ) as JsonObject;
  return {
    ...omit(result, ["resultType", "ttlMs", "cacheScope"]),
    ...(Object.keys(meta).length > 0 && { _meta: meta }),
  };
}

/** A resource's contents or a prompt's messages, as they came. A refusal is returned, since its session is sound. */
export async function fetchOffer(
  client: Client,
  options: RequestOptions,
  request: OfferRequest,
  { label, scrub }: Voice,
): Promise<JsonObject | Failure> {
  const isResource = request.method === "resources/read";
  let result: JsonObject;
  try {
    result = await client.request(request, jsonObject, options);
  } catch (error) {
    if (!(error instanceof ProtocolError && REFUSALS.includes(error.code))) throw error;
    return new Failure(isResource ? "not_found" : "business", "mcp.refused", {
      text: shorten(scrub(error.message), 2_000),
    });
  }
  if (nestsDeeperThan(result, MAX_RESPONSE_DEPTH))
    return new Failure("limit", "service.too_deep", { label, max: MAX_RESPONSE_DEPTH });
  const isValid: boolean = (isResource ? isSpecType.ReadResourceResult : isSpecType.GetPromptResult)(result);
  return isValid
    ? ownFields(result)
    : new Failure("upstream", "mcp.bad_answer", { label, method: request.method });
}
