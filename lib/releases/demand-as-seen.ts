import { Refusal } from "@/lib/platform/refusal";
import { someOf } from "@/lib/platform/some-of";
import type { RolloutState } from "@/lib/skills/rollouts/rollout";
import type { RolloutView } from "./rollout-view";

const NOW: Record<RolloutState, string> = {
  collecting: "is collecting evidence",
  needs_review: "needs review",
  ready: "has passed the gate",
  promoted: "has been promoted",
  rejected: "has been rejected",
  rolled_back: "has been rolled back",
  superseded: "has been superseded",
};

type Seen = { state?: RolloutState; differences?: string[] };

/** Refuses a decision that was made on a rollout as it no longer is. What `seen` leaves out is not checked. */
export function demandAsSeen(view: RolloutView, { state, differences }: Seen): void {
  const refusal = (news: string): Refusal =>
    new Refusal(409, `Nothing was done, because ${view.version} ${news} Look at it again, then decide.`);
  if (state && state !== view.state)
    throw refusal(`${NOW[view.state]} now.${view.ended_at ? ` ${view.summary}` : ""}`);
  if (!differences || view.ended_at) return;
  const unseen = view.differences.filter(
    ({ key, status }) => status === "open" && !differences.includes(key),
  );
  if (unseen.length > 0)
    throw refusal(`differs in a way that you have not seen: ${someOf(unseen.map(({ key }) => key))}.`);
}
