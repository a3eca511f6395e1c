// Skillyard runs the loop. This asks in the terminal when a call needs confirming, and then lets the model go on.
//   SKILLYARD_AGENT_KEY=sy_agent_… npx tsx docs/examples/chat.ts "Refund order 1042"
import { createInterface } from "node:readline/promises";
import OpenAI from "openai";

type Waiting = { call_id: string; skill: string; kind: "confirm" | "human" };

const { SKILLYARD_URL = "http://127.0.0.1:3000", SKILLYARD_AGENT_KEY } = process.env;
const client = new OpenAI({ baseURL: `${SKILLYARD_URL}/api/v1`, apiKey: SKILLYARD_AGENT_KEY });
const messages: OpenAI.ChatCompletionMessageParam[] = [
  { role: "user", content: process.argv[2] ?? "What can you do?" },
];

for (;;) {
  const completion = await client.chat.completions.create({ model: "any", messages, user: "ada" });
  const content = completion.choices[0]?.message.content;
  console.log(content);
  messages.push({ role: "assistant", content });

  const { waiting } = (completion as unknown as { skillyard: { waiting: Waiting[] } }).skillyard;
  const toConfirm = waiting.filter(({ kind }) => kind === "confirm");
  if (toConfirm.length === 0) break;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  for (const { call_id, skill } of toConfirm) {
    const decision = (await terminal.question(`Run ${skill}? [y/N] `)) === "y" ? "approve" : "deny";
    await client.post(`/calls/${call_id}/confirm`, { body: { decision } });
  }
  terminal.close();
}
