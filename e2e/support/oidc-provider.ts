import { generateKeyPairSync, hash, randomUUID, sign } from "node:crypto";
import { startUpstream } from "@/test/upstream";

export const CLIENT = { id: "skillyard", secret: "the-client-secret" };

const newKeys = () => generateKeyPairSync("rsa", { modulusLength: 2_048 });
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** An OpenID provider on loopback, which signs in whoever `state.claims` names. It checks PKCE and the client's secret. */
export async function startProvider() {
  const [keys, strangers] = [newKeys(), newKeys()];
  const state = { claims: {}, forges: false };
  const grants = new Map();

  function tokensFor({ headers, body }) {
    const form = new URLSearchParams(body);
    const grant = grants.get(form.get("code"));
    const isClient = headers.authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`;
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
    const signed = `${encoded({ alg: "RS256" })}.${encoded(claims)}`;
    const signature = sign("sha256", Buffer.from(signed), (state.forges ? strangers : keys).privateKey);
    return {
      access_token: "unused",
      token_type: "Bearer",
      id_token: `${signed}.${signature.toString("base64url")}`,
    };
  }

  const server = await startUpstream((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, server.url);
    if (pathname === "/keys") return { keys: [keys.publicKey.export({ format: "jwk" })] };
    if (pathname === "/token") return tokensFor(request);
    if (pathname !== "/authorize")
      return {
        issuer: server.url,
        authorization_endpoint: `${server.url}/authorize`,
        token_endpoint: `${server.url}/token`,
        jwks_uri: `${server.url}/keys`,
      };
    const code = randomUUID();
    grants.set(code, query);
    const location = `${query.get("redirect_uri")}?${new URLSearchParams({ code, state: query.get("state") })}`;
    response.writeHead(302, { location }).end();
  });
  return Object.assign(state, { url: server.url, close: server.close });
}
