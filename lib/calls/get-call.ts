import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Json } from "@/lib/platform/json";
import type { Platform } from "@/lib/platform/platform";
import {
  type CallAnswer,
  type CallOrigin,
  type CallRecord,
  detailOf,
  loggedAnswer,
  type Trace,
} from "./call";
import { awaitCall, waitSchema } from "./require-call";

/** A call as operators see it: all of its story, with sensitive values masked. */
export type CallView = CallAnswer & {
  started_at: string;
  agent: string;
  user_id: string | null;
  conversation_id: string | null;
  origin: CallOrigin;
  input: Json;
  user_request?: string;
  message: string;
  trace: Trace;
};

export function viewOf(record: CallRecord): CallView {
  const detail = detailOf(record);
  return {
    ...loggedAnswer(record, detail),
    started_at: record.startedAt.toISOString(),
    agent: record.agent,
    user_id: record.userId,
    conversation_id: record.conversationId,
    origin: record.origin as CallOrigin,
    input: detail.input,
    user_request: detail.user_request,
    message: detail.message,
    trace: detail.trace,
  };
}

export const getCall = verb({
  access: "calls:read",
  input: z.object({ id: z.string(), wait: waitSchema }),
  run: async (platform: Platform, _actor, { id, wait }) => viewOf(await awaitCall(platform, id, wait)),
});
