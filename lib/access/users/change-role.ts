import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import type { Platform } from "@/lib/platform/platform";
import { keepAnAdmin } from "./keep-an-admin";
import { requireUser, userIdSchema } from "./require-user";
import { roleSchema, type User, userOf } from "./user";

export const changeRole = verb({
  access: "users:manage",
  input: z.strictObject({ id: userIdSchema, role: roleSchema, ...ifMatchField }),
  run: (platform: Platform, actor, { id, role, if_match }): Promise<User> =>
    commitChange(platform, actor, "access", async ({ tx, audit }) => {
      const user = await requireUser(tx, id);
      guardFields(`The user ${user.email}`, { role: user.role }, if_match);
      if (user.role === role) return userOf(user);
      await keepAnAdmin(tx, user);
      audit({
        action: "user.role_changed",
        subject: user.email,
        before: { role: user.role },
        after: { role },
      });
      return userOf(await tx.user.update({ where: { id }, data: { role } }));
    }),
});
