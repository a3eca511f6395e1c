import { extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { SCOPE } from "@/lib/connectors/auth/settings";
import type { Json } from "@/lib/platform/json";

const MAX_SCOPES = 200;

export type Challenge = { error?: string; scopes: string[]; resourceMetadataUrl?: URL };

/** Another side's scopes, without what could be none. */
export function usableScopes(scopes: string[] = []): string[] {
  return [...new Set(scopes.filter((scope) => SCOPE.test(scope)))].slice(0, MAX_SCOPES);
}

/** Reads a `WWW-Authenticate` header. */
export function readChallenge(header: Json | undefined): Challenge {
  const text = [header ?? ""].flat().join(", ");
  const bearer = text.slice(Math.max(0, text.search(/\bBearer /i))).replace(/[^ -~]/g, "");
  const response = new Response(null, { headers: { "www-authenticate": bearer } });
  const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
  return { error, scopes: usableScopes(scope?.split(" ")), resourceMetadataUrl };
}
