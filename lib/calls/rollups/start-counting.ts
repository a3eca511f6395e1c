import { stopAll } from "@/lib/platform/background";
import { startPeriodic } from "@/lib/platform/periodic";
import type { Platform } from "@/lib/platform/platform";
import { countCalls, hasUncounted } from "./count-calls";
import { followTags, hasRetagged } from "./follow-tags";

const COUNT_EVERY_MS = 2_000;
const FOLLOW_TAGS_EVERY_MS = 30_000;

/** Readers bring the rollups up to date themselves. This leaves them little to do. */
export function startCounting(platform: Platform): () => Promise<void> {
  const stops = [
    startPeriodic(platform, {
      name: "Counting calls",
      everyMs: COUNT_EVERY_MS,
      hasWork: () => hasUncounted(platform),
      run: (stopping) => countCalls(platform, stopping),
    }),
    startPeriodic(platform, {
      name: "Following tags",
      everyMs: FOLLOW_TAGS_EVERY_MS,
      hasWork: () => hasRetagged(platform),
      run: (stopping) => followTags(platform, stopping),
    }),
  ];
  return () => stopAll(stops);
}
