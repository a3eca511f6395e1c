import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { canResume } from "./conversation";
import { findTurn, turnPlaceSchema } from "./find-turn";
import { holdConversation } from "./hold-conversation";
import { playPanes } from "./play-panes";
import type { Play } from "./watcher";

/** Goes on from an approval, a provider's failure or a stop. Calls that were made are not made again. */
export const resumeTurn = verb({
  access: "skills:run",
  scope: "own",
  input: turnPlaceSchema.omit({ turn: true }),
  run:
    (services: RuntimeServices, actor, { id, pane }): Play =>
    (watcher = {}) =>
      holdConversation(services, actor, id, (conversation, store) => {
        const turn = findTurn(conversation, { pane });
        const resume = conversation.panes[pane]?.state;
        if (!resume || !canResume(turn)) throw new Refusal(409, "playground.turn_over");
        // The model never gets back an answer that it did not finish.
        const last = turn.rounds.at(-1);
        if (turn.end.status === "failed" && last?.calls.length === 0 && !last.usage) turn.rounds.pop();
        turn.end = { status: "running" };
        turn.ranking = undefined;
        return playPanes(services, actor, conversation, [{ index: pane, start: { resume } }], {
          ...watcher,
          store,
        });
      }),
});
