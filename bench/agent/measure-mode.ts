import { meanBy } from "es-toolkit";
import type { Query } from "@/bench/search/data-set";
import { percent, type Row } from "@/bench/search/table";
import type { ChatMode } from "@/lib/access/agents/chat-mode";
import { runLoop } from "@/lib/chat/run-loop";
import type { Services } from "@/lib/cli/create-services";
import { agentCaller } from "@/lib/routing/agent-caller";

export const AGENT = "bench";

type Outcome = { isRight: boolean; wasOffered: boolean; tokens: number; hasFailed: boolean };

/** The whole turn is run, to its last answer. In the playground's mode, search learns nothing from it. */
async function converse(
  services: Services,
  mode: ChatMode,
  { query, relevant }: Query,
  log: boolean,
): Promise<Outcome> {
  const outcome = { isRight: false, wasOffered: false, tokens: 0, hasFailed: false };
  const [called, story] = [[] as string[], [] as string[]];
  for await (const event of runLoop(services, {
    caller: agentCaller(services.keyring, AGENT, []),
    mode,
    runMode: "playground",
    parameters: { max_tokens: 400 },
    messages: [{ role: "user", content: query }],
  })) {
    if (event.type === "round_started") {
      const place = event.offered.findIndex(({ name }) => relevant.includes(name));
      outcome.wasOffered ||= place >= 0;
      if (event.round === 1) story.push(`offered at ${place + 1}`);
    }
    if (event.type === "call_ended") {
      const { skill, status, error } = event.call;
      story.push(error ? `${skill}: ${error.message.slice(0, 100)}` : skill);
      if (status === "succeeded" && services.catalogue.find(skill)) called.push(skill);
    }
    if (event.type === "finished" && called.length === 0)
      story.push(JSON.stringify(event.message.content).slice(0, 120));
    if ("state" in event) outcome.tokens = event.state.usage.total_tokens;
    if (event.type !== "failed") continue;
    // A model that cannot be reached has not been measured.
    if (outcome.tokens === 0) throw new Error(event.error.message);
    outcome.hasFailed = true;
  }
  outcome.isRight =
    relevant.length > 0 ? called.some((name) => relevant.includes(name)) : called.length === 0;
  if (log)
    console.error(
      `${mode} ${outcome.isRight ? "right" : "WRONG"} [${relevant}] ${JSON.stringify(query.slice(0, 90))} > ${story.join(" > ")}`,
    );
  return outcome;
}

export async function measureMode(
  services: Services,
  mode: ChatMode,
  queries: Query[],
  log: boolean,
): Promise<Row> {
  const [labelled, unlabelled] = [[] as Outcome[], [] as Outcome[]];
  for (const query of queries)
    (query.relevant.length > 0 ? labelled : unlabelled).push(await converse(services, mode, query, log));
  const right = (outcomes: Outcome[]): number => outcomes.filter(({ isRight }) => isRight).length;
  return {
    Mode: mode,
    "Right call": `${right(labelled)} of ${labelled.length}`,
    "In percent": percent(right(labelled) / labelled.length),
    "Was offered": percent(meanBy(labelled, ({ wasOffered }) => Number(wasOffered))),
    "No call, where none fits": `${right(unlabelled)} of ${unlabelled.length}`,
    "Tokens a request": Math.round(meanBy(labelled, ({ tokens }) => tokens)),
    "Failed turns": [...labelled, ...unlabelled].filter(({ hasFailed }) => hasFailed).length,
  };
}
