import type { Platform } from "@/lib/platform/platform";
import { repeat, stopAll } from "@/lib/platform/repeat";
import { countCalls } from "./count-calls";
import { followTags } from "./follow-tags";

const COUNT_EVERY_MS = 2_000;
const FOLLOW_TAGS_EVERY_MS = 30_000;

/** Readers bring the tallies up to date themselves. This leaves them little to do. */
export function startCounting(platform: Platform): () => Promise<void> {
  const stops = [
    repeat(platform.log, "Counting calls", (stopping) =>
      countCalls(platform, stopping).then(() => COUNT_EVERY_MS),
    ),
    repeat(platform.log, "Following tags", (stopping) =>
      followTags(platform, stopping).then(() => FOLLOW_TAGS_EVERY_MS),
    ),
  ];
  return () => stopAll(stops);
}
