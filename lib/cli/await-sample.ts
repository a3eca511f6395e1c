import { setTimeout as sleep } from "node:timers/promises";
import { systemActor } from "@/lib/access/actor";
import { readStatus } from "@/lib/insights/overview/sample-status";
import type { Platform } from "@/lib/platform/platform";
import { isRefusal } from "@/lib/platform/refusal";
import { installSample } from "@/lib/sample/install-sample";

const POLL_MS = 250;
const STEP_PERCENT = 20;

/** Has the sample workspace installed, unless it is there, and prints how that goes. A failure leaves the server running. */
export async function awaitSample(
  platform: Platform,
  stopRequested: Promise<unknown>,
): Promise<"done" | "stopping"> {
  const stopping = stopRequested.then(() => "stopping" as const);
  let isAsked = false;
  let printed = -1;
  for (;;) {
    const { state, progress, problem } = await readStatus(platform.db, platform.now());
    if (state === "ready") return "done";
    if (state === "none" || state === "failed") {
      if (isAsked) {
        console.error(`The sample workspace could not be installed. ${problem ?? "It was removed."}`);
        return "done";
      }
      isAsked = true;
      await installSample(platform, systemActor("skillyard demo"), {}).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        console.error(error.message);
      });
    }
    const percent = Math.floor((progress * 100) / STEP_PERCENT) * STEP_PERCENT;
    if (state === "installing" && percent !== printed) {
      console.log(`Installing the sample workspace… ${percent}%`);
      printed = percent;
    }
    if (await Promise.race([stopping, sleep(POLL_MS)])) return "stopping";
  }
}
