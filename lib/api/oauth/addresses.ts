import { isLoopback } from "@/lib/access/clients/redirect-address";
import type { Config } from "@/lib/platform/config";
import { consoleOrigin } from "@/lib/platform/console-origin";

export const MCP_ROOT = "/api/mcp";
export const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";
/** The only one. What a person may do follows from the agent and their roles. */
export const SCOPE = "skills";

const RESOURCE_PATH = /^\/api\/mcp(?:\/([\w-]{1,64}))?\/?$/;

/** An address of the MCP server, which is also the audience of a token. */
export type Resource = { path: string; agent?: string };

export function resourceAt(pathname: string): Resource | undefined {
  const match = RESOURCE_PATH.exec(pathname);
  return match ? { path: pathname.replace(/\/$/, ""), agent: match[1] } : undefined;
}

/** Reads a `resource` parameter. Its query, such as `?mode=search`, is no part of the audience. */
export function resourceNamed(address: string, issuer: string): Resource | undefined {
  const url = URL.parse(address);
  return url?.origin === issuer && !address.includes("#") ? resourceAt(url.pathname) : undefined;
}

/** With no public address, a client on this machine may know the server by any of its local names. */
export function issuerFor(config: Config, host: string | undefined): string {
  const asked = URL.parse(`http://${host}`);
  return !config.publicUrl && asked && isLoopback(asked) ? asked.origin : consoleOrigin(config);
}

/** A strict client wants the metadata to name the very address that it was given. */
export function modeQuery(query: URLSearchParams): string {
  const mode = query.get("mode");
  return mode === "all" || mode === "search" ? `?mode=${mode}` : "";
}
