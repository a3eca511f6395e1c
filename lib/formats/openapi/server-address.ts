import type { JsonObject } from "@/lib/platform/json";
import { parseUrl } from "@/lib/skills/parse-url";
import { stringList } from "@/lib/skills/schemas/schema";
import type { ApiOperation } from "./list-operations";
import { objectIn, objectsIn, textIn } from "./loose";

/** A relative address with no base stays as it is written. */
function addressOf({ url, variables }: JsonObject, base?: string): string {
  const filled = textIn(url).replace(/\{([^{}]*)\}/g, (_all, name: string) =>
    textIn(objectIn(objectIn(variables)[name]).default),
  );
  const parsed = parseUrl(filled) ?? (base ? parseUrl(filled, base) : undefined);
  if (!parsed) return filled.replace(/\/$/, "");
  return parsed.protocol.startsWith("http") ? parsed.origin + parsed.pathname.replace(/\/$/, "") : filled;
}

export function documentAddress({ servers, host, basePath, schemes }: JsonObject): string {
  const scheme =
    stringList(schemes).includes("http") && !stringList(schemes).includes("https") ? "http" : "https";
  const url = host ? `${scheme}://${textIn(host)}${textIn(basePath)}` : "";
  return addressOf(objectsIn(servers)[0] ?? { url });
}

/** The address of the operation's own server, or its path's. Undefined if the document's serves it. */
export function ownAddress({ operation, pathItem }: ApiOperation, shared: string): string | undefined {
  const servers = [operation.servers, pathItem.servers].map(objectsIn).find((each) => each.length > 0) ?? [];
  const addresses = servers.map((server) => addressOf(server, shared));
  return addresses.includes(shared) ? undefined : addresses[0];
}
