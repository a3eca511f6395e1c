import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { keepTokensSchema, revokeTokensOf } from "@/lib/access/tokens/revoke-tokens-of";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { keepAnAdmin } from "./keep-an-admin";
import { requireUser, userIdSchema } from "./require-user";
import { type User, userOf } from "./user";

export const removeUser = verb({
  access: "users:manage",
  input: z.object({ id: userIdSchema, keep_tokens: keepTokensSchema }),
  run: (platform: Platform, actor, { id, keep_tokens }): Promise<User> =>
    commitChange(platform, actor, "access", async (change) => {
      const { tx, audit } = change;
      const user = await requireUser(tx, id);
      await keepAnAdmin(tx, user);
      await tx.user.delete({ where: { id } });
      const { email, name, role } = user;
      audit({ action: "user.removed", subject: email, before: { email, name, role } });
      if (!keep_tokens) await revokeTokensOf(change, email);
      return userOf(user);
    }),
});
