import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import type { CallRecord } from "./call";
import { whyDeleted } from "./deleted-calls";
import { awaitRecord } from "./stored-result";

export const MAX_WAIT_SECONDS = 60;

export const waitSchema = z.coerce
  .number()
  .min(0)
  .transform((seconds) => Math.min(seconds, MAX_WAIT_SECONDS))
  .default(0)
  .describe(`Seconds to wait for a call that is not over, up to ${MAX_WAIT_SECONDS}.`);

/** With a caller, someone else's call gets the same answer as one that does not exist. */
export async function requireCall(platform: Platform, id: string, caller?: Caller): Promise<CallRecord> {
  const record = z.guid().safeParse(id).success ? await platform.db.call.findUnique({ where: { id } }) : null;
  if (!record || (caller && (record.callerId !== caller.agent.id || record.userId !== caller.userId))) {
    const unknown = say("call.not_found", { isAgent: Boolean(caller) });
    throw new Refusal(404, (await whyDeleted(platform, id)) ?? unknown);
  }
  return record;
}

export async function awaitCall(
  platform: Platform,
  id: string,
  waitSeconds: number,
  caller?: Caller,
): Promise<CallRecord> {
  const record = await requireCall(platform, id, caller);
  if (record.endedAt || waitSeconds === 0) return record;
  return (await awaitRecord(platform, id, waitSeconds * 1000)) ?? record;
}
