import type { Actor } from "@/lib/access/actor";
import { type Message, say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { requiresReview } from "@/lib/skills/requests/demand-review";
import { rewrites, type WorkingCopy } from "./working-copy";

/** Moving triggers publishes a version, which no second person has seen. */
export async function whyReviewFirst(
  { db }: Platform,
  actor: Actor,
  target: WorkingCopy,
  action: "merge" | "undo",
): Promise<Message | undefined> {
  const { name, team } = target.row;
  const isHeld = actor.kind !== "system" && rewrites(target, "stable") && (await requiresReview(db, team));
  return isHeld ? say("decision.needs_review", { name, team, action }) : undefined;
}
