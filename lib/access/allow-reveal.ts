import type { Platform } from "@/lib/platform/platform";
import type { Actor } from "./actor";
import { writeAudit } from "./commit-change";
import { demand } from "./verb";

type Revealed = {
  call_id: string;
  skill: string;
  part: "call" | "artifact" | "email" | "dry run" | "shadow runs";
};

/** Call it before any private value is handed to a person, so that none leaves without its audit row. */
export async function allowReveal({ db, now }: Platform, actor: Actor, revealed: Revealed): Promise<void> {
  demand(actor, "calls:reveal");
  await writeAudit(db, actor, now(), [
    { action: "call.revealed", subject: revealed.call_id, after: revealed },
  ]);
}
