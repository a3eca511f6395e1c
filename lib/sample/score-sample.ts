import { assessSkill } from "@/lib/insights/quality/assess-skill";
import { findScorable } from "@/lib/insights/quality/find-scorable";
import { storeScores } from "@/lib/insights/quality/store-scores";
import type { RuntimeServices } from "@/lib/runtime/services";
import { sampleMembers } from "./sample-members";

/** Background scoring rests between skills, and would leave the quality page blank for the first minutes. */
export async function scoreSample(services: RuntimeServices, stopping: AbortSignal): Promise<void> {
  for (const name of (await sampleMembers(services.db)).skills) {
    if (stopping.aborted || !services.catalogue.find(name)?.isSample) return;
    const found = await findScorable(services, name);
    if ("skill" in found) await storeScores(services, found, await assessSkill(services, found, stopping));
  }
}
