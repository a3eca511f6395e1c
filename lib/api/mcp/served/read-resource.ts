import { isSpecType, type ReadResourceResult, ResourceNotFoundError } from "@modelcontextprotocol/server";
import type { Exchange } from "@/lib/api/mcp/exchange";
import type { JsonObject } from "@/lib/platform/json";
import { findReadable } from "@/lib/routing/served-skills";
import type { Watch } from "@/lib/runtime/open-call";
import { addressOnServer } from "@/lib/skills/served/address";
import { servedAddress } from "./relink";
import { runServed } from "./run-served";

/** A hidden resource and an unknown one get the same answer. */
export async function readResource(
  exchange: Exchange,
  uri: string,
  watch: Watch,
): Promise<ReadResourceResult> {
  const served = findReadable(exchange.services.catalogue, uri, exchange.caller);
  if (!served) throw new ResourceNotFoundError(uri);
  const input: JsonObject = served.kind === "template" ? { uri: addressOnServer(uri) } : {};
  const result = await runServed(exchange, served, { ...watch, input, uri }, isSpecType.ReadResourceResult);
  const contents = result.contents.map((content) => ({
    ...content,
    uri: servedAddress(exchange, served.connection, content.uri),
  }));
  return { ...result, contents };
}
