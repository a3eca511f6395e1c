import { askOnce, type Setup } from "./ask-once";
import type { LoopEvent } from "./events";
import { textOf } from "./history";
import { ASK_USER, ownQuestion, questionIn } from "./modes/ask-user";
import type { Offer } from "./modes/plan-offers";
import { SEARCH_FOR_TOOLS } from "./modes/search";
import { usageSection } from "./modes/usage-notes";
import type { Reply } from "./provider/dialect";
import type { Run } from "./run";

/** A server that requires a call may let a model talk first, and never let it stop. */
const FIRST_TEXT_CHARACTERS = 160;

/** A small model takes the answer to its pick or search for the skill's own. So it is asked as if it had had the tools all along. */
function afresh(offer: Offer): Offer {
  const notes = offer.prompt
    ? [offer.prompt]
    : offer.picked.map(({ definition }) => usageSection(definition));
  return {
    ...offer,
    tools: offer.tools.filter((tool) => tool !== SEARCH_FOR_TOOLS && tool !== ASK_USER),
    prompt: notes.filter(Boolean).join("\n\n"),
    wantsCall: false,
    hidesLookUp: true,
  };
}

/** The round after a pick ends in a call or a question. Other text could pass for a result, so nobody sees it. */
export async function* askForCall(
  run: Run,
  setup: Setup,
  offer: Offer,
  roundsLeft: number,
): AsyncGenerator<LoopEvent, Reply> {
  // A skill or a caller's tool may have its name, and is then called like any other.
  const mayAsk = offer.tools.includes(ASK_USER);
  let answer: string | undefined;
  for (const asked of [{ ...offer, textLimit: FIRST_TEXT_CHARACTERS }, afresh(offer)].slice(0, roundsLeft)) {
    const reply = yield* askOnce(run, setup, asked, false);
    const { tool_calls = [], ...said } = reply.message;
    const calls = tool_calls.filter((call) => !mayAsk || call.function?.name !== ASK_USER.definition.name);
    answer = mayAsk ? questionIn(reply.message) : undefined;
    if (offer.mayDecline && tool_calls.length === 0 && reply.ending === "stop")
      answer = textOf(reply.message);
    if (answer) break;
    // Beside a question, a call has guessed what the question asks for.
    if (calls.length === tool_calls.length && calls.length > 0 && reply.ending === "stop")
      return { ...reply, message: { ...said, content: null, tool_calls } };
  }
  const content = answer || ownQuestion(offer.picked);
  yield { type: "text", delta: content };
  return { message: { role: "assistant", content }, ending: "stop", usage: null };
}
