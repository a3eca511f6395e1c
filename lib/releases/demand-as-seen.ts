import { Refusal } from "@/lib/platform/refusal";
import { someOf } from "@/lib/platform/some-of";
import type { RolloutState } from "@/lib/skills/rollouts/rollout";
import type { RolloutView } from "./rollout-view";

type Seen = { state?: RolloutState; differences?: string[] };

/** Refuses a decision that was made on a rollout as it no longer is. What `seen` leaves out is not checked. */
export function demandAsSeen(view: RolloutView, { state, differences }: Seen): void {
  if (state && state !== view.state)
    throw new Refusal(409, "rollout.state_changed", {
      version: view.version,
      state: view.state,
      hasEnded: Boolean(view.ended_at),
      summary: view.summary,
    });
  if (!differences || view.ended_at) return;
  const unseen = view.differences.filter(
    ({ key, status }) => status === "open" && !differences.includes(key),
  );
  if (unseen.length > 0)
    throw new Refusal(409, "rollout.unseen_difference", {
      version: view.version,
      keys: someOf(unseen.map(({ key }) => key)),
    });
}
