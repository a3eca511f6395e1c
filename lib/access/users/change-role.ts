import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { keepTokensSchema, revokeTokensOf } from "@/lib/access/tokens/revoke-tokens-of";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { keepAnAdmin } from "./keep-an-admin";
import { requireUser, userIdSchema } from "./require-user";
import { roleSchema, type User, userOf } from "./user";

export const changeRole = verb({
  access: "users:manage",
  input: z.strictObject({
    id: userIdSchema,
    role: roleSchema,
    keep_tokens: keepTokensSchema,
    ...ifMatchField,
  }),
  run: (platform: Platform, actor, { id, role, keep_tokens, if_match }): Promise<User> =>
    commitChange(platform, actor, "access", async (change) => {
      const { tx, audit } = change;
      const user = await requireUser(tx, id);
      guardFields(say("subject.user", { email: user.email }), { role: user.role }, if_match);
      if (user.role === role) return userOf(user);
      await keepAnAdmin(tx, user);
      audit({
        action: "user.role_changed",
        subject: user.email,
        before: { role: user.role },
        after: { role },
      });
      if (!keep_tokens && user.role === "admin") await revokeTokensOf(change, user.email, role);
      return userOf(await tx.user.update({ where: { id }, data: { role } }));
    }),
});
