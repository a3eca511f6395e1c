import { z } from "zod";
import type { Change } from "@/lib/access/commit-change";
import { ACCOUNT_ROLES, type Role } from "@/lib/access/permissions";

export const keepTokensSchema = z
  .union([z.boolean(), z.stringbool()])
  .default(false)
  .describe("Lets the API tokens that the user made go on working.");

/** Whoever made a token has seen it. This revokes those of theirs that give more than `kept`, or all. */
export async function revokeTokensOf(
  { tx, audit }: Change,
  email: string,
  kept: Role = "none",
): Promise<void> {
  const where = { createdBy: email, role: { in: ACCOUNT_ROLES.slice(ACCOUNT_ROLES.indexOf(kept) + 1) } };
  for (const { name, role, hint } of await tx.apiToken.findMany({ where }))
    audit({ action: "token.revoked", subject: name, before: { name, role, hint } });
  await tx.apiToken.deleteMany({ where });
}
