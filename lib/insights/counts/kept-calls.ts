import type { Platform } from "@/lib/platform/platform";

/** Those of these ids that the log still has. */
export async function keptCalls({ db }: Platform, ids: string[]): Promise<Set<string>> {
  const kept = await db.call.findMany({ where: { id: { in: ids } }, select: { id: true } });
  return new Set(kept.map(({ id }) => id));
}
