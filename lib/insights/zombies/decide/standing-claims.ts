import { mergeRecordOf } from "@/lib/insights/zombies/decision";
import type { Transaction } from "@/lib/platform/database/db";
import type { Claims } from "./triggers";

/** The claims of the merges into this skill that have not been undone, by their ids. */
export async function standingClaims(db: Transaction, targetId: string): Promise<Map<string, Claims>> {
  const merges = await db.zombieDecision.findMany({ where: { targetId, undoneAt: null } });
  return new Map(merges.map((merge) => [merge.id, mergeRecordOf(merge).claims]));
}
