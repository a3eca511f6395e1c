import { timeOfCall } from "@/lib/calls/call-id";
import { countCalls } from "@/lib/calls/rollups/count-calls";
import type { Platform } from "@/lib/platform/platform";

/** When each skill's latest live call began. Every skill that has had one, if `skills` is left out. */
export async function lastCalls(platform: Platform, skills?: string[]): Promise<Map<string, Date>> {
  await countCalls(platform);
  const { rows } = await platform.pool.query<{ name: string; last_call: string }>(
    "SELECT name, last_call FROM tallied_skills WHERE $1::text[] IS NULL OR name = ANY($1)",
    [skills ?? null],
  );
  return new Map(rows.map(({ name, last_call }) => [name, timeOfCall(last_call)]));
}
