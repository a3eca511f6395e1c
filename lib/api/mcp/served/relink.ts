import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { findReadable, isServed } from "@/lib/routing/served-skills";
import { prefixedAddress } from "@/lib/skills/served/address";
import { operationsOf } from "@/lib/skills/steps/actions";

type Reader = Pick<Exchange, "services" | "caller">;

/** Where this caller reads what a server calls `uri`. After a collision, `uri` itself leads to another server. */
export function servedAddress(
  { services, caller }: Reader,
  connection: string | undefined,
  uri: string,
): string {
  if (!connection) return uri;
  const prefixed = prefixedAddress(connection, uri);
  if (!isServed(services.catalogue, prefixed)) return uri;
  return findReadable(services.catalogue, uri, caller)?.connection === connection ? uri : prefixed;
}

export function relink(reader: Reader, connection: string | undefined, block: ContentBlock): ContentBlock {
  return block.type === "resource_link"
    ? { ...block, uri: servedAddress(reader, connection, block.uri) }
    : block;
}

/** Where a skill asks several servers, nothing says which of them a link came from. */
export function relinkResult(reader: Reader, skill: string, result: CallToolResult): CallToolResult {
  const { catalogue } = reader.services;
  const stable = catalogue.find(skill)?.stable;
  if (!stable || !result.content.some(({ type }) => type === "resource_link")) return result;
  const operations = catalogue.bindingOf(stable.definition).definitions.flatMap(operationsOf);
  const [only, ...others] = new Set(
    operations.flatMap(({ operation }) => (operation.action === "mcp" ? [operation.connection] : [])),
  );
  if (others.length > 0) return result;
  return { ...result, content: result.content.map((block) => relink(reader, only, block)) };
}
