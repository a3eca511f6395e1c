import { lookup } from "node:dns/promises";
import {
  RegistrationRejectedError,
  registerClient,
  selectClientAuthMethod,
} from "@modelcontextprotocol/client";
import type { UserOauth } from "@/lib/connectors/auth/settings";
import { isPublicAddress } from "@/lib/connectors/http/public-address";
import type { McpSettings } from "@/lib/connectors/mcp/settings";
import { Failure } from "@/lib/platform/failure";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { shorten } from "@/lib/platform/shorten";
import { type Discovery, discoverProvider, undiscovered } from "./discover-provider";
import type { Personal } from "./personal";
import { clientDocumentUrlOf, clientMetadataOf, type Provider, redirectUriOf } from "./provider";
import type { ProviderLines } from "./provider-lines";

const REDISCOVER_MS = 60 * 60_000;

const WAYS = { client_secret_basic: "basic", client_secret_post: "body", none: "none" } as const;

type Client = Pick<Provider, "clientId" | "registered" | "clientAuth">;

function methodsOf({ metadata }: Discovery): string[] {
  return metadata?.token_endpoint_auth_methods_supported ?? [];
}

/** A provider has to fetch the document, which it cannot do from a company's own network. */
async function isOnTheInternet({ hostname }: URL): Promise<boolean> {
  const addresses = await lookup(hostname, { all: true }).catch(() => []);
  return addresses.length > 0 && addresses.every(({ address }) => isPublicAddress(address));
}

async function register({ config }: Platform, name: string, discovery: Discovery): Promise<Client> {
  const { server, metadata, fetch: fetchFn } = discovery;
  const offered = methodsOf(discovery);
  const token_endpoint_auth_method = Object.keys(WAYS).find((way) => offered.includes(way));
  const clientMetadata = { ...clientMetadataOf(config, name), token_endpoint_auth_method };
  const client = await registerClient(server.issuer, { metadata, clientMetadata, fetchFn }).catch(
    (error: unknown) => {
      if (error instanceof Failure) throw error;
      // Any other error is about an answer that may hold a secret.
      const said = error instanceof RegistrationRejectedError ? `${error.status} ${error.body}` : "no client";
      throw undiscovered(name, say("login.not_registered", { said: shorten(said, 300) }));
    },
  );
  return {
    clientId: client.client_id,
    clientAuth: WAYS[selectClientAuthMethod(client, offered)],
    registered: {
      secret: client.client_secret,
      expiresAt: (client.client_secret_expires_at ?? 0) * 1_000 || undefined,
      redirectUri: redirectUriOf(config, name),
    },
  };
}

/** The connection's own client, or else a client ID metadata document, or else a registration. */
async function clientAt(
  platform: Platform,
  name: string,
  { client_id, client_secret }: UserOauth,
  discovery: Discovery,
): Promise<Client> {
  const { metadata } = discovery;
  if (client_id) {
    const method = selectClientAuthMethod({ client_id, client_secret }, methodsOf(discovery));
    return { clientId: client_id, clientAuth: methodsOf(discovery).length > 0 ? WAYS[method] : undefined };
  }
  const registers = !metadata || metadata.registration_endpoint !== undefined;
  const document = new URL(clientDocumentUrlOf(platform.config, name));
  const readsDocuments = metadata?.client_id_metadata_document_supported && document.protocol === "https:";
  if (readsDocuments && (!registers || (await isOnTheInternet(document))))
    return { clientId: document.href, clientAuth: "none" };
  if (!registers) throw undiscovered(name, say("login.needs_client"));
  return register(platform, name, discovery);
}

function stillHolds({ config, now }: Platform, name: string, provider: Provider, auth: UserOauth): boolean {
  const { registered, clientId } = provider;
  if (!registered) return clientId === (auth.client_id ?? clientDocumentUrlOf(config, name));
  const lasts = (registered.expiresAt ?? Number.POSITIVE_INFINITY) > now().getTime() + REDISCOVER_MS;
  return lasts && registered.redirectUri === redirectUriOf(config, name);
}

/** The provider behind an MCP server's address. What is found is stored, so that replicas share one registration. */
export async function findProvider(
  platform: Platform,
  lines: ProviderLines,
  { name, settings, basis }: Personal,
  auth: UserOauth,
  signal: AbortSignal,
): Promise<Provider> {
  const { db, vault, now } = platform;
  const where = { connectionName: name };
  const row = await db.discoveredProvider.findUnique({ where });
  const stored = row?.basis === basis ? vault.open<Provider>(row.sealed) : undefined;
  const known = stored && stillHolds(platform, name, stored, auth) ? stored : undefined;
  if (row && known && now().getTime() - row.checkedAt.getTime() < REDISCOVER_MS) return known;

  const discovery = await discoverProvider(lines, name, settings as McpSettings, signal);
  const { server } = discovery;
  const isSame = stored?.issuer === server.issuer;
  // The server could otherwise have the client's secret sent to a provider of its choosing.
  if (stored && !isSame && auth.client_secret)
    throw undiscovered(name, say("login.issuer_changed", { issuer: shorten(server.issuer, 200) }));
  const client = known?.registered && isSame ? known : await clientAt(platform, name, auth, discovery);
  const { clientId, registered, clientAuth } = client;
  const provider: Provider = { ...server, clientId, registered, clientAuth };
  const columns = { basis, sealed: vault.seal(provider), checkedAt: now() };
  await db.discoveredProvider.upsert({ where, create: { ...where, ...columns }, update: columns });
  return provider;
}
