import { RESOURCE_METADATA, SCOPE } from "./addresses";

export const AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"] as const;
export const GRANT_TYPES = ["authorization_code", "refresh_token"];

/** RFC 9728. */
export function resourceMetadata(issuer: string, path: string): object {
  return {
    resource: issuer + path,
    resource_name: "Skillyard",
    authorization_servers: [issuer],
    scopes_supported: [SCOPE],
    bearer_methods_supported: ["header"],
  };
}

/** RFC 8414. */
export function serverMetadata(issuer: string): object {
  return {
    issuer,
    authorization_endpoint: `${issuer}/oauth/authorize`,
    token_endpoint: `${issuer}/oauth/token`,
    registration_endpoint: `${issuer}/oauth/register`,
    revocation_endpoint: `${issuer}/oauth/revoke`,
    scopes_supported: [SCOPE],
    response_types_supported: ["code"],
    response_modes_supported: ["query"],
    grant_types_supported: GRANT_TYPES,
    token_endpoint_auth_methods_supported: AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: AUTH_METHODS,
    code_challenge_methods_supported: ["S256"],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  };
}

/** The `WWW-Authenticate` of a 401, from which a client finds its way to the rest. */
export function challengeFor(issuer: string, path: string, hasToken: boolean): string {
  const error = hasToken ? 'error="invalid_token", ' : "";
  return `Bearer ${error}resource_metadata="${issuer}${RESOURCE_METADATA}${path}", scope="${SCOPE}"`;
}
