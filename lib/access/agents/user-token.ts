import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { isSecureAddress } from "@/lib/access/clients/redirect-address";
import { demand } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import { plainText } from "@/lib/platform/text";

const text = plainText(2_000).min(1, rule("input.empty"));

export const userTokenSchema = z
  .strictObject({
    issuer: text,
    audience: text,
    jwks_url: text.refine(isSecureAddress, rule("user_token.bad_address")),
    user_claim: text.default("sub"),
    roles_claim: text.default("roles"),
    required: z.boolean().default(true).describe("Refuses X-User-Id and X-User-Roles."),
  })
  .nullable()
  .describe("What a user's signed token in X-User-Token is checked against.");

export type UserTokenRules = NonNullable<z.output<typeof userTokenSchema>>;

/** The server fetches the keys, also from a private address, so naming one is like making a connection. */
export function demandForKeys(
  actor: Actor,
  wanted?: UserTokenRules | null,
  stored?: UserTokenRules | null,
): void {
  if (wanted && wanted.jwks_url !== stored?.jwks_url) demand(actor, "connections:manage");
}
