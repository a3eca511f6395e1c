import { rule } from "@/lib/platform/message";
import { plainText } from "@/lib/platform/text";

/** A role of an agent's end users. Unrelated to the console's roles. */
export const userRoleSchema = plainText(64)
  .min(1, rule("input.empty"))
  .regex(/^[^,]*$/, rule("role.has_comma"))
  .refine((text) => !/\p{Cc}/u.test(text), rule("role.has_control_character"));
