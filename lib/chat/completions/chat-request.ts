import { z } from "zod";
import { MAX_TOOLS } from "@/lib/chat/modes/plan-offers";
import { nestsDeeperThan } from "@/lib/platform/json";

export const MAX_DEPTH = 64;
const USE_TOOLS = "This older form is not supported. Use tools and tool_choice.";

const toolCallSchema = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string(), arguments: z.string() }).optional(),
});

const messageSchema = z.looseObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: z.union([z.string(), z.array(z.looseObject({}))], "Use text, or a list of parts.").nullish(),
  tool_calls: z.array(toolCallSchema).nullish(),
  tool_call_id: z.string().nullish(),
});

/** Only what the loop itself reads. Every other field is for the provider to judge. */
export const chatRequestSchema = z
  .looseObject({
    model: z.string().nullish().describe("Ignored: the agent's settings name the model."),
    messages: z.array(messageSchema).min(1, "Send at least one message."),
    stream: z.boolean().nullish(),
    stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
    tools: z
      .array(z.looseObject({ type: z.string() }))
      .max(MAX_TOOLS, `Send at most ${MAX_TOOLS} tools.`)
      .nullish()
      .describe("The caller's own. Their calls are handed back."),
    n: z.literal(1, "Ask for one answer, since each would run skills of its own.").nullish(),
    functions: z.null(USE_TOOLS).optional(),
    function_call: z.null(USE_TOOLS).optional(),
  })
  .refine((request) => !nestsDeeperThan(request, MAX_DEPTH), `It nests more than ${MAX_DEPTH} levels deep.`);

export type ChatRequest = z.output<typeof chatRequestSchema>;
