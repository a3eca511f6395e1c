import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { teamsField } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { say, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import { insertUser } from "./insert-user";
import { hashPassword, newPasswordSchema } from "./passwords";
import { accountRoleSchema, emailSchema, type User } from "./user";

export const addUser = verb({
  access: "users:manage",
  input: z.strictObject({
    email: emailSchema,
    name: plainText(100).optional(),
    role: accountRoleSchema,
    teams: teamsField,
    password: newPasswordSchema,
  }),
  run: async (platform: Platform, actor, { password, ...user }): Promise<User> => {
    const passwordHash = await hashPassword(password);
    return commitChange(platform, actor, "access", async (change) => {
      if (await change.tx.user.findUnique({ where: { email: user.email } })) {
        const message = say("user.exists", { email: user.email });
        throw new Refusal(409, message, { errors: [sayAt("email", message)] });
      }
      // The first user closes the set-up link, and only an API token can get here before that.
      if (user.role !== "admin" && (await change.tx.user.count()) === 0) {
        throw new Refusal(409, "user.first_not_admin");
      }
      return insertUser(change, { ...user, passwordHash });
    });
  },
});
