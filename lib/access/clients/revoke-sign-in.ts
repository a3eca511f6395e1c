import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Prisma } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { endSignIns } from "./end-sign-ins";
import { type SignIn, signInIdSchema, signInOf } from "./sign-in";

function revoke(platform: Platform, actor: Actor, where: Prisma.ClientSignInWhereInput): Promise<SignIn> {
  return commitChange(platform, actor, "access", async (change) => {
    const [row] = await endSignIns(change, where, "revoked");
    if (!row) throw new Refusal(404, "sign_in.not_found");
    return signInOf(row);
  });
}

export const revokeSignIn = verb({
  access: "users:manage",
  input: z.object({ id: signInIdSchema }),
  run: (platform: Platform, actor, { id }) => revoke(platform, actor, { id }),
});

export const revokeOwnSignIn = verb({
  access: "account:edit",
  scope: "own",
  input: z.object({ id: signInIdSchema }),
  run: (platform: Platform, actor, { id }) => revoke(platform, actor, { id, session: { userId: actor.id } }),
});
