import { z } from "zod";
import { CHAT_MODES } from "@/lib/access/agents/chat-mode";
import { userRoleSchema } from "@/lib/access/agents/user-role";
import { rule } from "@/lib/platform/message";
import { nameSchema } from "@/lib/platform/text";
import { CHANNELS } from "@/lib/skills/document";

const paneSetupSchema = z.strictObject({
  mode: z.enum(CHAT_MODES).optional().describe("By default the agent's."),
  channel: z.enum(CHANNELS).default("stable"),
});

export const setupSchema = z.object({
  agent: nameSchema,
  roles: z.array(userRoleSchema).max(100).default([]).describe("The user's, from among the agent's."),
  panes: z
    .array(paneSetupSchema)
    .min(1, rule("playground.bad_panes"))
    .max(2, rule("playground.bad_panes"))
    .default([{ channel: "stable" }])
    .describe("Each gets the message. The second one's writes are captured."),
});

export type Setup = z.output<typeof setupSchema>;
export type PaneSetup = z.output<typeof paneSetupSchema>;
