import { isJsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { askOnce, type Setup } from "./ask-once";
import type { ChatMessage, LoopEvent, ModelToolCall } from "./events";
import { skillCallOf, textOf } from "./history";
import { ASK_USER, ownQuestion, questionIn } from "./modes/ask-user";
import { type Offer, planOffers } from "./modes/plan-offers";
import { LoopFault, type Reply } from "./provider/dialect";
import type { Run } from "./run";
import { runCalls } from "./run-calls";

export const MAX_ROUNDS = 12;

const INSIST = "Nothing has been looked up or done yet. Answer only with a tool call.";

/** Calls that will get no tool message must not stay in the history. */
function withoutCalls(message: ChatMessage): ChatMessage {
  const { tool_calls, response_items: _items, content_parts: _parts, ...rest } = message;
  return tool_calls ? { ...rest, content: textOf(message) } : message;
}

/** Runs the last message's calls. True if some are the caller's own, which ends the run. */
async function* answerCalls(run: Run, offer: Offer): AsyncGenerator<LoopEvent, boolean> {
  const { callerTools, lineup, options, state } = run;
  const asked = state.messages.at(-1) as ChatMessage;
  const calls = asked.tool_calls ?? [];
  const isCallers = (call: ModelToolCall): boolean =>
    !isJsonObject(call.function) ||
    callerTools.includes(call.function.name) ||
    Boolean(options.onlyChooses && lineup.find(skillCallOf(call).name));
  yield* runCalls(
    run,
    calls.filter((call) => !isCallers(call)),
    offer.skills.map(({ release }) => release),
  );
  if (!calls.some(isCallers)) return false;
  const message = { ...asked, tool_calls: calls.filter(isCallers) };
  yield { type: "finished", reason: "tool_calls", message, state };
  return true;
}

/** The round after a pick ends in a call or a question. Other text could pass for a result, so nobody sees it. */
async function* askForCall(run: Run, setup: Setup, offer: Offer): AsyncGenerator<LoopEvent, Reply> {
  // A skill or a caller's tool may have its name, and is then called like any other.
  const mayAsk = offer.tools.includes(ASK_USER);
  let question: string | undefined;
  for (let attempt = 0; !question && attempt < 2 && run.state.rounds + 1 < MAX_ROUNDS; attempt++) {
    const prompt = attempt === 0 ? offer.prompt : `${offer.prompt}\n\n${INSIST}`;
    const reply = yield* askOnce(run, setup, { ...offer, prompt }, false);
    const { tool_calls = [], ...said } = reply.message;
    const calls = tool_calls.filter((call) => !mayAsk || call.function?.name !== ASK_USER.definition.name);
    question = mayAsk ? questionIn(reply.message) : undefined;
    // Beside a question, a call has guessed what the question asks for.
    if (!question && calls.length === tool_calls.length && calls.length > 0 && reply.ending === "stop")
      return { ...reply, message: { ...said, content: null, tool_calls } };
  }
  const content = question ?? ownQuestion(offer.picked);
  yield { type: "text", delta: content };
  return { message: { role: "assistant", content }, ending: "stop", usage: null };
}

/** Asks the model and runs what it calls, until it answers, or the run needs someone else. */
export async function* runRounds(run: Run, setup: Setup): AsyncGenerator<LoopEvent, void> {
  const { services, options, lineup, callerTools, state, signal } = run;
  const plan = { mode: setup.mode, catalogue: services.catalogue, lineup, callerTools };
  const offerFor = await planOffers(plan, state.messages);
  if (state.unanswered_round && (yield* answerCalls(run, offerFor(state.messages)))) return;
  for (;;) {
    signal.throwIfAborted();
    const waits = state.waiting.length > 0;
    if (waits && options.onApproval !== "tell") return yield { type: "waiting", calls: state.waiting, state };
    const isLast = state.rounds + 1 >= MAX_ROUNDS;
    const mustAnswer = waits || isLast || options.parameters?.tool_choice === "none";
    const offer = offerFor(state.messages);
    const reply = yield* offer.picked.length > 0 && !mustAnswer
      ? askForCall(run, setup, offer)
      : askOnce(run, setup, offer, mustAnswer);
    signal.throwIfAborted();

    const calls = reply.message.tool_calls ?? [];
    if (calls.length > 0 && isLast && !waits) {
      const message = inWords("chat.round_limit", { max: MAX_ROUNDS });
      throw new LoopFault("round_limit", message);
    }
    // The arguments of an answer that ran out of tokens may be half written.
    if (calls.length === 0 || mustAnswer || reply.ending !== "stop") {
      const message = withoutCalls(reply.message);
      state.messages.push(message);
      return yield { type: "finished", reason: waits ? "waiting" : reply.ending, message, state };
    }
    state.messages.push(reply.message);
    if (yield* answerCalls(run, offer)) return;
  }
}
