import { generateKeyPairSync, hash, randomUUID, sign } from "node:crypto";
import { startUpstream } from "@/test/upstream";

export const CLIENT = { id: "skillyard", secret: "the-client-secret" };

const newKeys = (alg) =>
  alg === "ES256"
    ? generateKeyPairSync("ec", { namedCurve: "P-256" })
    : generateKeyPairSync("rsa", { modulusLength: 2_048 });
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** An OpenID provider on loopback, which signs in whoever `state.claims` names. It checks PKCE and the client's secret. */
export async function startProvider(alg = "RS256") {
  const [keys, strangers] = [newKeys(alg), newKeys(alg)];
  const state = {
    claims: {},
    userinfo: {},
    forges: false,
    removed: new Set(),
    hasUserinfo: true,
    isDown: false,
    /** The claims of the ID token that a refresh brings, if any. */
    refreshedClaims: undefined,
  };
  const grants = new Map();
  const holders = new Map();

  function tokenFor(email) {
    const token = randomUUID();
    holders.set(token, email);
    return token;
  }
  const isAccepted = (token) => holders.has(token) && !state.removed.has(holders.get(token));

  /** A refresh token works once. */
  function refreshed(token) {
    if (!isAccepted(token)) return { error: "invalid_grant" };
    const email = holders.get(token);
    holders.delete(token);
    const id_token = state.refreshedClaims && `${encoded({ alg })}.${encoded(state.refreshedClaims)}.unread`;
    return { access_token: tokenFor(email), refresh_token: tokenFor(email), id_token };
  }

  function tokensFor({ headers, body }) {
    const form = new URLSearchParams(body);
    const grant = grants.get(form.get("code"));
    const isClient = headers.authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`;
    if (isClient && form.has("refresh_token")) return refreshed(form.get("refresh_token"));
    if (
      !isClient ||
      grant?.get("code_challenge") !== hash("sha256", form.get("code_verifier") ?? "", "base64url")
    )
      return { error: "invalid_grant" };
    const iat = Math.floor(Date.now() / 1_000);
    const claims = {
      iss: server.url,
      aud: CLIENT.id,
      sub: "1",
      iat,
      exp: iat + 300,
      nonce: grant.get("nonce"),
      ...state.claims,
    };
    const signed = `${encoded({ alg })}.${encoded(claims)}`;
    const signature = sign("sha256", Buffer.from(signed), {
      key: (state.forges ? strangers : keys).privateKey,
      dsaEncoding: "ieee-p1363",
    });
    return {
      access_token: tokenFor(claims.email),
      refresh_token: grant.get("scope").includes("offline_access") ? tokenFor(claims.email) : undefined,
      token_type: "Bearer",
      id_token: `${signed}.${signature.toString("base64url")}`,
    };
  }

  const server = await startUpstream((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, server.url);
    if (state.isDown) return void response.writeHead(503).end();
    if (pathname === "/userinfo")
      return isAccepted(request.headers.authorization.slice("Bearer ".length))
        ? { sub: "1", ...state.userinfo }
        : void response.writeHead(401).end();
    if (pathname === "/keys") return { keys: [keys.publicKey.export({ format: "jwk" })] };
    if (pathname === "/token") return tokensFor(request);
    if (pathname !== "/authorize")
      return {
        issuer: server.url,
        authorization_endpoint: `${server.url}/authorize`,
        token_endpoint: `${server.url}/token`,
        jwks_uri: `${server.url}/keys`,
        userinfo_endpoint: state.hasUserinfo ? `${server.url}/userinfo` : undefined,
        scopes_supported: ["openid", "email", "profile", "offline_access"],
      };
    const code = randomUUID();
    grants.set(code, query);
    const location = `${query.get("redirect_uri")}?${new URLSearchParams({ code, state: query.get("state") })}`;
    response.writeHead(302, { location }).end();
  });
  return Object.assign(state, { url: server.url, close: server.close });
}

/** What the provider gives for whoever `provider.claims` names, as next-auth would fetch it. */
export async function tokensFrom({ url }: { url: string }, scope = "openid offline_access") {
  const query = new URLSearchParams({
    scope,
    redirect_uri: url,
    code_challenge: hash("sha256", "", "base64url"),
  });
  const back = await fetch(`${url}/authorize?${query}`, { redirect: "manual" });
  const tokens = await fetch(`${url}/token`, {
    method: "POST",
    headers: { authorization: `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}` },
    body: new URL(back.headers.get("location")).searchParams,
  });
  return tokens.json();
}

/** Variables for a Skillyard that signs people in there, new ones as viewers. */
export function signOnEnv({ url }: { url: string }): Record<string, string> {
  return {
    SKILLYARD_OIDC_ISSUER: url,
    SKILLYARD_OIDC_CLIENT_ID: CLIENT.id,
    SKILLYARD_OIDC_CLIENT_SECRET: CLIENT.secret,
    SKILLYARD_OIDC_NEW_USER_ROLE: "viewer",
  };
}
