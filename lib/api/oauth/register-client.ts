import { randomUUID } from "node:crypto";
import { z } from "zod";
import { LIFETIMES } from "@/lib/access/clients/limits";
import { newCredential } from "@/lib/access/credentials";
import type { Platform } from "@/lib/platform/platform";
import { checkInput, invalidInput } from "@/lib/platform/refusal";
import { SCOPE } from "./addresses";
import { clientMetadataSchema } from "./client-metadata";
import { AUTH_METHODS, GRANT_TYPES } from "./metadata";
import { oauthError } from "./oauth-error";

const registrationSchema = clientMetadataSchema.extend({
  token_endpoint_auth_method: z.enum(AUTH_METHODS).nullish(),
});

/** Dynamic registration (RFC 7591). It is open to anyone, and gives nothing until a person consents. */
export async function registerClient({ db, now }: Platform, body: unknown): Promise<object> {
  const checked = checkInput(registrationSchema, body);
  if (!checked.ok) {
    const isAddress = checked.problems.some(({ path }) => path.startsWith("redirect_uris"));
    throw oauthError(
      isAddress ? "invalid_redirect_uri" : "invalid_client_metadata",
      invalidInput(checked.problems),
    );
  }
  const { client_name, redirect_uris } = checked.value;
  const method = checked.value.token_endpoint_auth_method ?? "client_secret_basic";
  const secret = method === "none" ? undefined : newCredential("client");
  const at = now().getTime();
  const { id } = await db.mcpClient.create({
    data: {
      id: randomUUID(),
      name: client_name,
      redirectUris: redirect_uris,
      secretHash: secret?.hash,
      keptUntil: new Date(at + LIFETIMES.newClient),
    },
  });
  return {
    client_id: id,
    client_id_issued_at: Math.floor(at / 1000),
    ...(secret && { client_secret: secret.secret, client_secret_expires_at: 0 }),
    client_name,
    redirect_uris,
    token_endpoint_auth_method: method,
    grant_types: GRANT_TYPES,
    response_types: ["code"],
    scope: SCOPE,
  };
}
