import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { countAttempt } from "./password-attempts";
import { newPasswordSchema, typedPasswordSchema, verifyPassword } from "./passwords";
import { replacePassword } from "./replace-password";
import { requireUser } from "./require-user";
import type { User } from "./user";

export const changeOwnPassword = verb({
  access: "account:edit",
  scope: "own",
  input: z.strictObject({ current_password: typedPasswordSchema, password: newPasswordSchema }),
  run: async (platform: Platform, actor, { current_password, password }): Promise<User> => {
    if (actor.kind !== "user") throw new Refusal(403, "password.of_token");
    const user = await requireUser(platform.db, actor.id);
    await countAttempt(platform, user.email);
    if (!(await verifyPassword(current_password, user.passwordHash))) {
      throw invalidInput([sayAt("current_password", "password.wrong")]);
    }
    return replacePassword(platform, actor, { id: user.id, password, action: "user.password_changed" });
  },
});
