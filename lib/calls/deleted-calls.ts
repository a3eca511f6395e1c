import { z } from "zod";
import { type Message, say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { readSetting, type Setting } from "@/lib/platform/settings";
import { timeOfCall } from "./call-id";

const DELETED_BEFORE: Setting<string | null> = {
  key: "calls_deleted_before",
  schema: z.string().nullable().default(null),
};

/** How far retention has ever reached: a whole UTC hour. Keeping calls for longer brings none back. */
export async function callsDeletedBefore({ db }: Platform): Promise<Date | null> {
  const time = await readSetting(db, DELETED_BEFORE);
  return time === null ? null : new Date(time);
}

export async function noteCallsDeleted({ db }: Platform, before: Date): Promise<void> {
  await db.$executeRaw`
    INSERT INTO settings AS s (key, value) VALUES (${DELETED_BEFORE.key}, ${JSON.stringify(before)})
    ON CONFLICT (key) DO UPDATE SET value = excluded.value WHERE s.value < excluded.value COLLATE "C"`;
}

/** Goes by the time in the id alone, so it tells nobody whether such a call was ever made. */
export async function whyDeleted(platform: Platform, id: string): Promise<Message | undefined> {
  const before = z.uuidv7().safeParse(id).success && (await callsDeletedBefore(platform));
  if (!before || timeOfCall(id) >= before) return undefined;
  const limit = before.toISOString().slice(0, 16).replace("T", " ");
  return say("call.deleted", { limit });
}
