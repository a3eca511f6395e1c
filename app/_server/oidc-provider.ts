import type { OAuthConfig } from "next-auth/providers/oauth";
import type { OidcConfig } from "@/lib/platform/config";

type Claims = Record<string, unknown>;

export function oidcProvider({ issuer, clientId, clientSecret }: OidcConfig): OAuthConfig<Claims> {
  return {
    id: "oidc",
    name: "Single sign-on",
    type: "oauth",
    wellKnown: `${issuer.replace(/\/+$/, "")}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    authorization: { params: { scope: "openid email profile" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    httpOptions: { timeout: 10_000 },
    userinfo: {
      // Some providers keep the email out of the token.
      request: async ({ client, tokens }) => {
        const verified = tokens as Parameters<typeof client.userinfo>[0] & { claims(): Claims };
        return verified.claims().email ? verified.claims() : client.userinfo(verified);
      },
    },
    // The sign-in callback fills in the session.
    profile: ({ sub }) => ({ id: String(sub), epoch: 0, session: "" }),
  };
}
