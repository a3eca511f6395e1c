import { countTokens } from "@/lib/formats/tools/count-tokens";
import { repeat } from "@/lib/platform/repeat";
import type { RuntimeServices } from "@/lib/runtime/services";
import { scoreNextSkill } from "./score-next-skill";

/** A server that has just started has its folder to load and its skills to embed. */
const FIRST_PAUSE_MS = 20_000;
const IDLE_MS = 5_000;
const PAUSE_MS = { least: 200, most: 30_000 };
/** Resting this many times as long as it worked, it slows down by itself on a busy server. */
const REST_PER_WORK = { idle: 9, busy: 50 };

/** Keeps the stored scores fresh, one skill at a time. Returns the function that stops it. */
export function startScoring(services: RuntimeServices): () => Promise<void> {
  let hasWaited = false;
  return repeat(services.log, "Scoring skills", async (stopping) => {
    if (!hasWaited) {
      hasWaited = true;
      // Loading the tokenizer holds the process for a moment, which is better spent before calls arrive.
      if (services.catalogue.all().length > 0) await countTokens("");
      return FIRST_PAUSE_MS;
    }
    const began = performance.now();
    if (!(await scoreNextSkill(services, stopping))) return IDLE_MS;
    const rest = REST_PER_WORK[services.load.isBusy ? "busy" : "idle"];
    return Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, rest * (performance.now() - began)));
  });
}
