import { z } from "zod";
import { rule } from "@/lib/platform/message";
import { nameSchema, plainText } from "@/lib/platform/text";
import { CHAT_MODES } from "./chat-mode";

const OUT_OF_RANGE = rule("agent.bad_temperature");

/** How an agent talks, in the playground and on the chat endpoint. Null stands for the default. */
export const chatFieldsSchema = z.object({
  system_prompt: plainText(20_000),
  model_connection: nameSchema.nullable().describe('By default "model", or the only model connection.'),
  model: plainText(200).min(1, rule("input.empty")).nullable().describe("By default the connection's."),
  temperature: z.number(OUT_OF_RANGE).min(0, OUT_OF_RANGE).max(2, OUT_OF_RANGE).nullable(),
  chat_mode: z.enum(CHAT_MODES).nullable().describe("By default search."),
});

export type ChatFields = z.output<typeof chatFieldsSchema>;
