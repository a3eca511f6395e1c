import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";

export const DETAIL_DAYS = 30;
export const PAIR_DAYS = 365;

/** Users' values and words go first, and bare outcomes long after. The audit log keeps the totals. */
export async function forgetOldEvidence({ db, now }: Platform): Promise<void> {
  const daysAgo = (days: number): { lt: Date } => ({ lt: new Date(now().getTime() - days * DAY_MS) });
  await db.rolloutPair.updateMany({
    where: { at: daysAgo(DETAIL_DAYS), sealedDetail: { not: null } },
    data: { sealedDetail: null },
  });
  await db.rolloutRouting.deleteMany({ where: { rollout: { endedAt: daysAgo(DETAIL_DAYS) } } });
  await db.rolloutPair.deleteMany({ where: { rollout: { endedAt: daysAgo(PAIR_DAYS) } } });
}
