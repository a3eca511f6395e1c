import type { Caller } from "@/lib/access/caller";
import type { Platform } from "@/lib/platform/platform";
import type { CallAnswer } from "./call";
import { awaitCall } from "./require-call";
import { storedResult } from "./stored-result";

export async function getOwnCall(
  platform: Platform,
  caller: Caller,
  id: string,
  waitSeconds: number,
): Promise<CallAnswer & { message: string }> {
  const { answer, message } = storedResult(platform, await awaitCall(platform, id, waitSeconds, caller));
  return { ...answer, message };
}
