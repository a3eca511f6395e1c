import { endpointsOf, type PresetName } from "@/lib/connectors/auth/presets";
import type { UserOauth } from "@/lib/connectors/auth/settings";
import type { Config } from "@/lib/platform/config";
import { consoleOrigin } from "@/lib/platform/console-origin";
import type { Personal } from "./personal";
import type { Reach } from "./provider-lines";

/** An authorization server, and Skillyard's client there. A login keeps the one that issued it. */
export type Provider = {
  authorizationUrl: string;
  tokenUrl: string;
  revocationUrl?: string;
  /** Known where it was discovered. */
  issuer?: string;
  /** It says that it names itself to the callback (RFC 9207). */
  sendsIssuer?: boolean;
  clientId: string;
  /** Set where Skillyard registered itself. Otherwise the secret is the connection's, as it is at the time. */
  registered?: { secret?: string; expiresAt?: number; redirectUri: string };
  /** Left out, both ways are tried. */
  clientAuth?: "basic" | "body" | "none";
  /** Whom a token is for (RFC 8707). */
  resource?: string;
  /** Asked for where the connection names none. */
  defaultScopes?: string[];
  offersOfflineAccess?: boolean;
  preset?: PresetName;
  reach: Reach;
};

type Origin = Pick<Config, "publicUrl" | "port">;

/** Each connection has its own, so that one provider cannot have another's code brought to it. */
export function redirectUriOf(config: Origin, connection: string): string {
  return `${consoleOrigin(config)}/api/v1/connections/${connection}/callback`;
}

export function clientDocumentUrlOf(config: Origin, connection: string): string {
  return `${consoleOrigin(config)}/api/v1/connections/${connection}/client`;
}

export type ClientMetadata = {
  client_name: string;
  redirect_uris: string[];
  grant_types: string[];
  response_types: string[];
  token_endpoint_auth_method: string;
  application_type: string;
};

/** How Skillyard describes itself, in a registration or in a client ID metadata document. */
export function clientMetadataOf(config: Origin, connection: string): ClientMetadata {
  const redirectUri = redirectUriOf(config, connection);
  return {
    client_name: "Skillyard",
    redirect_uris: [redirectUri],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: "none",
    // OpenID providers allow a loopback redirect address only to native clients.
    application_type: /^http:\/\/(127\.0\.0\.1|localhost|\[::1\])[:/]/.test(redirectUri) ? "native" : "web",
  };
}

/** Undefined where the connection leaves its provider to be discovered. */
export function givenProvider({ settings }: Personal, auth: UserOauth): Provider | undefined {
  const { authorization_url, token_url } = endpointsOf(auth);
  if (!authorization_url || !token_url || !auth.client_id) return undefined;
  return {
    authorizationUrl: authorization_url,
    tokenUrl: token_url,
    revocationUrl: auth.revocation_url,
    clientId: auth.client_id,
    clientAuth: auth.preset && "body",
    // None of the presets' providers takes it, and Microsoft's refuses it.
    resource: settings.type === "mcp" && !auth.preset ? settings.url : undefined,
    preset: auth.preset,
    reach: "given",
  };
}
