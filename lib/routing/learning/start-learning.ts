import { stopAll } from "@/lib/platform/background";
import { nextRevision } from "@/lib/platform/change-feed";
import { startPeriodic } from "@/lib/platform/periodic";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";
import { aliasesFrom, foldTag, TAG_ALIASES, type TagAliases } from "@/lib/skills/tags/dictionary";
import { followLessons } from "./follow-lessons";
import { SEARCH_DAYS } from "./search-log";

const FLUSH_MS = 500;
const FORGET_MS = HOUR_MS;
/** Enough for a preview to find recent requests ready, without storing a vector for every search of a busy day. */
const PREPARED_PER_FLUSH = 10;
export const LESSON_DAYS = 90;

function followTags({ changes, settings, search }: RoutingServices): Promise<void> {
  let known: TagAliases | undefined;
  return changes.follow("settings", async () => {
    const aliases = aliasesFrom(settings.get(TAG_ALIASES));
    if (aliases !== known) search.setCanonicalTag((tag) => foldTag(aliases, tag));
    known = aliases;
  });
}

async function forgetOld({ db, now }: RoutingServices): Promise<void> {
  const daysAgo = (days: number): { lt: Date } => ({ lt: new Date(now().getTime() - days * DAY_MS) });
  await db.search.deleteMany({ where: { at: daysAgo(SEARCH_DAYS) } });
  // Replicas hear of a changed row, and not of a deleted one, so a lesson is outdated a day before it goes.
  await db.lesson.deleteMany({ where: { state: { not: "active" }, at: daysAgo(LESSON_DAYS + 1) } });
  const where = { state: "active", at: daysAgo(LESSON_DAYS) };
  if (await db.lesson.findFirst({ where })) {
    await db.$transaction(async (tx) =>
      tx.lesson.updateMany({
        where,
        data: { state: "outdated", revision: await nextRevision(tx, "lessons") },
      }),
    );
  }
}

/** Feeds search with the tag dictionary and with what it learns. Returns the function that stops that. */
export async function startLearning(services: RoutingServices): Promise<() => Promise<void>> {
  const { search, searchLog, log, background } = services;
  search.listeners.add(searchLog.noteSearch);
  await followTags(services);
  await followLessons(services, search);

  async function flush(): Promise<number> {
    const stored = await searchLog.storeSearches();
    search.prepare(stored.slice(-PREPARED_PER_FLUSH).map(({ query }) => query));
    await searchLog.learn();
    return FLUSH_MS;
  }

  const stops = [
    background.repeat("Recording searches", flush),
    startPeriodic(services, {
      name: "Forgetting searches",
      everyMs: FORGET_MS,
      run: () => forgetOld(services),
    }),
  ];
  return async () => {
    await stopAll(stops);
    await flush()
      .then(() => searchLog.learn())
      .catch((error: unknown) => log.warn({ err: error }, "Recording searches failed"));
  };
}
