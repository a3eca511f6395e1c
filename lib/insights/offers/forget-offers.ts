import type { RoutingServices } from "@/lib/routing/services";

/** Removes these agents' offers and listings. Their searches go too, or a late choice would change a count that is gone. */
export async function forgetOffers(
  { db, searchLog }: Pick<RoutingServices, "db" | "searchLog">,
  { agents }: { agents: string[] },
): Promise<void> {
  await searchLog.storeSearches();
  const where = { agent: { in: agents } };
  await db.$transaction([
    db.search.deleteMany({ where }),
    db.offerRollup.deleteMany({ where }),
    db.toolList.deleteMany({ where }),
  ]);
}
