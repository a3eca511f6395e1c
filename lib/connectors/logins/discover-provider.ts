import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  type FetchLike,
} from "@modelcontextprotocol/client";
import type { HttpAnswer } from "@/lib/connectors/http/exchange";
import { addToQuery } from "@/lib/connectors/http/write-query";
import type { McpSettings } from "@/lib/connectors/mcp/settings";
import { Failure, messageOf, toFailure } from "@/lib/platform/failure";
import { inWords, type Message, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { readChallenge, usableScopes } from "./challenge";
import type { Provider } from "./provider";
import type { ProviderLines, Reach, Way } from "./provider-lines";

export type Discovery = {
  server: Omit<Provider, "clientId"> & { issuer: string };
  /** Undefined for a server of revision 2025-03-26 that publishes none. */
  metadata: AuthorizationServerMetadata | undefined;
  fetch: FetchLike;
};

const PROBE = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/list", params: {} });

export function undiscovered(name: string, why: Message): Failure {
  return new Failure("upstream", "login.undiscovered", { name, why, unchanged: true });
}

/** Asks with no login. Which kind of address answered settles what the answer may name, so a name cannot change sides. */
async function probe(
  lines: ProviderLines,
  settings: McpSettings,
  way: Omit<Way, "reach">,
): Promise<{ answer: HttpAnswer; reach: Reach }> {
  const url = new URL(settings.url ?? "");
  addToQuery(url, Object.entries(settings.query));
  const headers = {
    ...settings.headers,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const ask = (reach: Reach): Promise<HttpAnswer> =>
    lines.send(url, { method: "POST", headers, body: PROBE }, { ...way, reach });
  try {
    return { answer: await ask("public"), reach: "public" };
  } catch (error) {
    if (toFailure(error).code !== "http.private_address") throw error;
    return { answer: await ask("only_private"), reach: "neighbours" };
  }
}

/** Finds an MCP server's authorization server from its address, as MCP's authorization chapter describes. */
export async function discoverProvider(
  lines: ProviderLines,
  name: string,
  settings: McpSettings,
  signal: AbortSignal,
): Promise<Discovery> {
  const url = new URL(settings.url ?? "");
  const label = inWords("subject.provider", { name });
  const probed = await probe(lines, settings, { label: inWords("subject.mcp_server", { name }), signal });
  const { reach } = probed;
  const secure = (address: string | URL): string => {
    const { protocol, host } = new URL(address);
    if (protocol === "https:" || protocol === url.protocol) return String(address);
    throw undiscovered(
      name,
      say("login.insecure_address", { address: shorten(`${protocol}//${host}`, 200) }),
    );
  };
  const fetch: FetchLike = async (address, init = {}) => {
    const { status, wire, headers } = await lines
      .send(secure(address), init, { reach, label, signal })
      .catch((error: unknown) => {
        const failure = toFailure(error);
        throw failure.code === "http.private_address"
          ? undiscovered(name, say("login.private_provider"))
          : failure;
      });
    const kept = typeof headers.location === "string" ? { location: encodeURI(headers.location) } : undefined;
    return new Response(wire.bytes.length > 0 ? wire.bytes.toString() : null, { status, headers: kept });
  };
  const unreadable = (error: unknown): never => {
    throw error instanceof Failure
      ? error
      : undiscovered(name, say("login.bad_metadata", { said: shorten(messageOf(error), 300) }));
  };

  const { resourceMetadataUrl, scopes } = readChallenge(probed.answer.headers["www-authenticate"]);
  const resource = await discoverOAuthProtectedResourceMetadata(url, { resourceMetadataUrl }, fetch).catch(
    // Revision 2025-03-26 has none, and the server is its own provider.
    (error: unknown) =>
      resourceMetadataUrl || error instanceof Failure || probed.answer.status !== 401
        ? unreadable(error)
        : undefined,
  );
  if (resource && !checkResourceAllowed({ requestedResource: url, configuredResource: resource.resource }))
    throw undiscovered(name, say("login.other_resource", { resource: shorten(resource.resource, 200) }));

  const issuer = resource?.authorization_servers?.[0] ?? url.origin;
  const metadata = await discoverAuthorizationServerMetadata(issuer, {
    fetchFn: fetch,
    skipIssuerValidation: !resource,
  }).catch(unreadable);
  // Where nothing has named the issuer, it may be at any path of the server itself.
  if (!resource && metadata && URL.parse(metadata.issuer)?.origin !== url.origin)
    throw undiscovered(name, say("login.other_resource", { resource: shorten(metadata.issuer, 200) }));
  if (!metadata && resource) throw undiscovered(name, say("login.no_metadata"));
  if (metadata && !metadata.code_challenge_methods_supported?.includes("S256"))
    throw undiscovered(name, say("login.no_pkce"));
  const { revocation_endpoint: revocation, authorization_response_iss_parameter_supported: sendsIssuer } =
    (metadata ?? {}) as Record<string, unknown>;
  const server = {
    issuer: metadata?.issuer ?? issuer,
    sendsIssuer: sendsIssuer === true,
    authorizationUrl: secure(metadata?.authorization_endpoint ?? new URL("/authorize", issuer)),
    tokenUrl: secure(metadata?.token_endpoint ?? new URL("/token", issuer)),
    revocationUrl:
      typeof revocation === "string" && URL.canParse(revocation) ? secure(revocation) : undefined,
    resource: resource?.resource ?? settings.url,
    defaultScopes: scopes.length > 0 ? scopes : usableScopes(resource?.scopes_supported),
    offersOfflineAccess: metadata?.scopes_supported?.includes("offline_access"),
    reach,
  };
  return { server, metadata, fetch };
}
