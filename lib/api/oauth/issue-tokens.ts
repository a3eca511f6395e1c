import type { IncomingHttpHeaders } from "node:http";
import OAuth2Server from "@node-oauth/oauth2-server";
import { omit } from "es-toolkit";
import type { SignInServices } from "@/lib/access/clients/consent-request";
import { LIFETIMES } from "@/lib/access/clients/limits";
import { SCOPE } from "./addresses";
import type { Fields } from "./read-fields";
import { tokenModel } from "./token-model";

/** The token endpoint. The library reads the client's credentials, runs the grant and checks PKCE. */
export async function issueTokens(
  services: SignInServices,
  fields: Fields,
  headers: IncomingHttpHeaders,
  issuer: string,
): Promise<object> {
  const server = new OAuth2Server({
    // Its types also want what only its other endpoints call.
    model: tokenModel(services, fields, issuer) as unknown as OAuth2Server.RefreshTokenModel,
    // Public clients have no secret. The model asks for it from those that have one.
    requireClientAuthentication: { [fields.grant_type ?? "undefined"]: false },
  });
  // Whatever scope is asked for, the one that there is is given.
  const body = omit(fields, ["scope"]);
  const request = new OAuth2Server.Request({
    method: "POST",
    headers: headers as Record<string, string>,
    query: {},
    body,
  });
  const { accessToken, refreshToken } = await server.token(request, new OAuth2Server.Response());
  return {
    access_token: accessToken,
    token_type: "Bearer",
    expires_in: LIFETIMES.access / 1000,
    refresh_token: refreshToken,
    scope: SCOPE,
  };
}
