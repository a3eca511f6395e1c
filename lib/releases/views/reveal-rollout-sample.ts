import { z } from "zod";
import { allowReveal } from "@/lib/access/allow-reveal";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import type { PairDetail } from "@/lib/releases/evidence/pair";
import { requireTrial } from "@/lib/releases/find-trial";
import type { RolloutSample } from "./list-rollout-samples";
import { whichPhase } from "./which-phase";

export const revealRolloutSample = verb({
  access: "calls:reveal",
  scope: { skill: "name" },
  input: whichPhase.extend({ call_id: z.guid() }),
  run: async (platform: Platform, actor, { phase, call_id, ...which }): Promise<RolloutSample> => {
    const { db, vault } = platform;
    const { row, skill } = await requireTrial(db, which);
    const pair = await db.rolloutPair.findFirst({ where: { rolloutId: row.id, phase, callId: call_id } });
    const detail = pair?.sealedDetail && vault.open<PairDetail>(pair.sealedDetail);
    if (!pair || !detail) throw new Refusal(404, "rollout.no_sample");
    await allowReveal(platform, actor, { call_id, skill: skill.name, part: "shadow runs" });
    return { call_id, at: pair.at.toISOString(), detail };
  },
});
