import { stopAll } from "@/lib/platform/background";
import { startPeriodic } from "@/lib/platform/periodic";
import type { Platform } from "@/lib/platform/platform";
import { countCalls, hasUncounted } from "./count-calls";
import { followGroups, hasRegrouped } from "./follow-groups";
import { GROUP_TOPICS } from "./rollup";

const COUNT_EVERY_MS = 2_000;
const FOLLOW_EVERY_MS = 30_000;

/** Readers bring the rollups up to date themselves. This leaves them little to do. */
export function startCounting(platform: Platform): () => Promise<void> {
  const stops = [
    startPeriodic(platform, {
      name: "Counting calls",
      everyMs: COUNT_EVERY_MS,
      hasWork: () => hasUncounted(platform),
      run: (stopping) => countCalls(platform, stopping),
    }),
    ...GROUP_TOPICS.map((topic) =>
      startPeriodic(platform, {
        name: `Following ${topic}s`,
        everyMs: FOLLOW_EVERY_MS,
        hasWork: () => hasRegrouped(platform, topic),
        run: (stopping) => followGroups(platform, topic, stopping),
      }),
    ),
  ];
  return () => stopAll(stops);
}
