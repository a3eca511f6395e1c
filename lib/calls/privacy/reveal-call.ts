import { z } from "zod";
import { allowReveal } from "@/lib/access/allow-reveal";
import { verb } from "@/lib/access/verb";
import { type CallView, viewWith } from "@/lib/calls/get-call";
import { requireCall } from "@/lib/calls/require-call";
import { requireWhole } from "@/lib/calls/stored-result";
import type { Platform } from "@/lib/platform/platform";

export const revealCall = verb({
  access: "calls:reveal",
  scope: { call: "id" },
  input: z.object({ id: z.string() }),
  run: async (platform: Platform, actor, { id }): Promise<CallView> => {
    const record = await requireCall(platform, id);
    const detail = requireWhole(platform, record);
    await allowReveal(platform, actor, { call_id: record.id, skill: record.skill, part: "call" });
    return viewWith(record, detail);
  },
});
