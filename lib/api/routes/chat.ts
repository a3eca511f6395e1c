import { z } from "zod";
import { MAX_ID_LENGTH } from "@/lib/access/caller";
import { idHeader } from "@/lib/api/authenticate";
import { completionEvents } from "@/lib/api/completion-events";
import { loopErrorFor } from "@/lib/api/openai-error";
import { type Route, route } from "@/lib/api/route";
import { answerOnce } from "@/lib/chat/completions/answer-once";
import { chatRequestSchema } from "@/lib/chat/completions/chat-request";
import { newStamp, wholeCompletion } from "@/lib/chat/completions/completion-shapes";
import { listModels } from "@/lib/chat/completions/list-models";
import { type Answered, extensionSchema, type Progress } from "@/lib/chat/completions/outcome";

export const MAX_CHAT_BYTES = 20_000_000;

const completionSchema: z.ZodType<unknown> = z
  .looseObject({ choices: z.array(z.looseObject({})), skillyard: extensionSchema })
  .describe("OpenAI's chat completion. With `stream`, its chunks as server-sent events.");

export const chatRoutes: Route[] = [
  route({
    method: "post",
    path: "/chat/completions",
    summary: "Answer as this agent's model, with its skills",
    access: "agent",
    speaksOpenAi: true,
    headers: z.object({ "Idempotency-Key": z.string().max(MAX_ID_LENGTH).optional() }),
    body: chatRequestSchema,
    maxBytes: MAX_CHAT_BYTES,
    returns: completionSchema,
    run: async ({ services, sender, body, header, whenGone, answer }) => {
      const key = idHeader({ "Idempotency-Key": header("idempotency-key") }, "Idempotency-Key");
      const answering = answerOnce(services, sender, body, whenGone(), key);
      const stamp = newStamp(services.now());
      // A stream's headers wait for its first step, so that an early failure keeps its status.
      let step = await answering.next();
      while (!body.stream && !step.done) step = await answering.next();
      if ("error" in step.value) {
        const { body: error, ...head } = loopErrorFor(step.value);
        Object.assign(answer, head);
        return error;
      }
      if (!body.stream) return wholeCompletion(stamp, step.value as Answered);
      const stream = { stamp, wantsUsage: Boolean(body.stream_options?.include_usage), log: services.log };
      answer.events = completionEvents(step as IteratorResult<Progress, Answered>, answering, stream);
      return undefined;
    },
  }),
  route({
    method: "get",
    path: "/models",
    summary: "List the model that answers for this agent",
    access: "agent",
    speaksOpenAi: true,
    returns: z.object({
      object: z.literal("list"),
      data: z.array(
        z.object({ id: z.string(), object: z.literal("model"), created: z.int(), owned_by: z.string() }),
      ),
    }),
    run: async ({ services, sender }) => ({
      object: "list" as const,
      data: await listModels(services, sender),
    }),
  }),
];
