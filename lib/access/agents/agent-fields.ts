import { z } from "zod";
import type { Prisma } from "@/lib/platform/database/db";
import { plainText } from "@/lib/platform/text";
import { chatFieldsSchema } from "./chat-fields";

/** A role of an agent's end users. Unrelated to the console's roles. */
export const userRoleSchema = plainText(64)
  .min(1, "This cannot be empty.")
  .regex(/^[^,]*$/, "A role cannot hold a comma.")
  .refine(
    (text) => !/\p{Cc}/u.test(text),
    "A role travels in a header, so it cannot hold a line break or a control character.",
  );

export const agentFieldsSchema = z.strictObject({
  description: plainText(500).optional(),
  roles: z.array(userRoleSchema).max(100).optional(),
  rate_limit_per_minute: z
    .int("Use a whole number.")
    .min(1, "Use 1 or more, or no value for no limit.")
    .max(10_000_000, "Use at most 10,000,000.")
    .nullable()
    .optional(),
  confirms_for_itself: z.boolean().optional(),
  ...chatFieldsSchema.partial().shape,
});

type AgentColumns = Omit<Prisma.AgentCreateInput, "id" | "name" | "createdAt" | "keys">;

export function agentColumns(fields: z.output<typeof agentFieldsSchema>): AgentColumns {
  return {
    description: fields.description,
    roles: fields.roles && [...new Set(fields.roles)],
    rateLimitPerMinute: fields.rate_limit_per_minute,
    confirmsForItself: fields.confirms_for_itself,
    systemPrompt: fields.system_prompt,
    modelConnection: fields.model_connection,
    model: fields.model,
    temperature: fields.temperature,
    chatMode: fields.chat_mode,
  };
}
