import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { writeAudit } from "@/lib/access/commit-change";
import { demand, verb } from "@/lib/access/verb";
import { type CallView, viewWith } from "@/lib/calls/get-call";
import { requireCall } from "@/lib/calls/require-call";
import { requireWhole } from "@/lib/calls/stored-result";
import type { Platform } from "@/lib/platform/platform";

type Revealed = { call_id: string; skill: string; part: "call" | "artifact" | "dry run" | "shadow runs" };

/** Call it before any private value is handed to a person, so that none leaves without its audit row. */
export async function allowReveal({ db, now }: Platform, actor: Actor, revealed: Revealed): Promise<void> {
  demand(actor, "calls:reveal");
  await writeAudit(db, actor, now(), [
    { action: "call.revealed", subject: revealed.call_id, after: revealed },
  ]);
}

export const revealCall = verb({
  access: "calls:reveal",
  input: z.object({ id: z.string() }),
  run: async (platform: Platform, actor, { id }): Promise<CallView> => {
    const record = await requireCall(platform, id);
    const detail = requireWhole(platform, record);
    await allowReveal(platform, actor, { call_id: record.id, skill: record.skill, part: "call" });
    return viewWith(record, detail);
  },
});
