import type { Asked } from "@/lib/access/clients/consent-request";
import { LIFETIMES, MAX_STATE_LENGTH } from "@/lib/access/clients/limits";
import { answerAddress, isRegistered, type WayBack } from "@/lib/access/clients/redirect-address";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { MCP_ROOT, resourceNamed } from "./addresses";
import { findClient } from "./find-client";
import { type OAuthAnswer, oauthAnswerFor, oauthError } from "./oauth-error";
import type { Fields } from "./read-fields";

/** `back` tells the client of the refusal. */
type Started = { consent: string } | { refusal: OAuthAnswer; back: string };

function readAsked(fields: Fields, way: WayBack): Asked {
  const { response_type, code_challenge = "", code_challenge_method } = fields;
  const { issuer } = way;
  if (response_type !== "code") throw oauthError("unsupported_response_type", say("oauth.bad_response_type"));
  if (code_challenge_method !== "S256" || !/^[\w-]{43}$/.test(code_challenge))
    throw oauthError("invalid_request", say("oauth.bad_challenge"));
  // Clients older than revision 2025-06-18 name none.
  const resource = resourceNamed(fields.resource ?? issuer + MCP_ROOT, issuer);
  if (!resource)
    throw oauthError("invalid_target", say("oauth.bad_resource", { resource: issuer + MCP_ROOT }));
  return { ...way, challenge: code_challenge, resource: resource.path, agent: resource.agent };
}

/** Checks an authorization request, and keeps it for the consent page. It throws while there is no safe way back. */
export async function startAuthorization(
  platform: Platform,
  fields: Fields,
  issuer: string,
): Promise<Started> {
  const { db, vault, now, log } = platform;
  const { id: clientId, redirectUris } = await findClient(platform, fields.client_id);
  const { state, redirect_uri: redirectUri = redirectUris.length === 1 ? redirectUris[0] : undefined } =
    fields;
  if (!redirectUri || !isRegistered(redirectUri, redirectUris))
    throw oauthError("invalid_request", say("oauth.unknown_redirect_uri"));
  if (state && (state.length > MAX_STATE_LENGTH || /[^ -~]/.test(state)))
    throw oauthError("invalid_request", say("oauth.bad_state", { max: MAX_STATE_LENGTH }));
  const way = { redirectUri, state, issuer };
  let asked: Asked;
  try {
    asked = readAsked(fields, way);
  } catch (error) {
    const refusal = oauthAnswerFor(error, log);
    return { refusal, back: answerAddress(way, refusal.body) };
  }
  const expiresAt = new Date(now().getTime() + LIFETIMES.request);
  const { id } = await db.consentRequest.create({ data: { clientId, sealed: vault.seal(asked), expiresAt } });
  return { consent: `${issuer}/consent?request=${id}` };
}
