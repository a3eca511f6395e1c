import { until } from "./eventually";
import { rolloutOf } from "./rollouts";
import { startScriptedModel } from "./scripted-model";
import { shopStep } from "./skill-lab";
import { startUpstream } from "./upstream";

/** In a private value, as it was sent or in base64 or hex. A shorter pattern would turn up in ciphertext by chance. */
export const CANARY = /finch[- ]|FINCH A|ZmluY2gt|66696e6368/;
/** In a user's words that have nothing to do with a private call. */
export const SPARROW = /sparrow|73706172726f77/;

const SECRET = { type: "string", "x-sensitive": true };
const code = (body) => ({
  approval: "none",
  files: { "main.ts": `export async function run(input, ctx) { ${body} }` },
});

const PAY = {
  name: "pay",
  description: "Pay an invoice by card.",
  approval: "none",
  input_schema: {
    type: "object",
    properties: { card: SECRET, amount: { type: "integer" }, memo: { type: "string" } },
    required: ["card"],
  },
  steps: [shopStep("charge", "POST /charges", { params: { body: { card: "{{ btoa(input.card) }}" } } })],
  result: { echo: "{{ btoa(input.card) }}" },
};

const SKILLS = [
  PAY,
  { ...PAY, name: "large", description: "Needs an operator.", approval: "human" },
  { ...PAY, name: "pay_later", description: "Schedule something.", approval: "confirm" },
  {
    ...PAY,
    name: "declined",
    description: "Never works.",
    steps: [shopStep("a", "GET /no/{{ input.card }}")],
  },
  {
    name: "outer",
    input_schema: { number: { type: "string" } },
    approval: "none",
    steps: [{ id: "a", action: "skill", params: { name: "pay", input: { card: "{{ input.number }}" } } }],
  },
  {
    name: "renamed",
    output_schema: { tax_id: SECRET },
    steps: [
      shopStep("a", "GET /person"),
      { id: "b", action: "assert", params: { that: "!steps.a", message: "Not for {{ steps.a.body.tin }}" } },
    ],
    result: { tax_id: "{{ steps.a.body.tin }}" },
  },
  {
    name: "person",
    output_schema: { name: { type: "string" }, tax_id: SECRET },
    steps: [shopStep("a", "GET /person")],
    result: { name: "{{ steps.a.body.name }}", tax_id: "{{ steps.a.body.tin }}" },
  },
  {
    name: "keep",
    input_schema: { pin: SECRET },
    ...code(`console.log(btoa(input.pin));
      await ctx.remember("pin of " + input.pin, input.pin);
      await ctx.remember("last", btoa(input.pin));
      return ctx.artifact({ name: input.pin + ".txt", content: input.pin });`),
  },
  {
    name: "badge",
    input_schema: { pin: SECRET },
    ...code('return ctx.artifact({ name: input.pin + ".png", base64: btoa(input.pin) })'),
  },
  { name: "recall", ...code('return ctx.recall("last")') },
  { name: "weather", description: "Tell the weather forecast.", result: "Sunny" },
];

async function setUp(server, shopUrl, model) {
  await server.connect("shop", { type: "http", base_url: shopUrl });
  await server.connect("model", model.settings);
  const agent = await server.agent("teller");
  for (const skill of SKILLS) await server.publish(skill);
  return agent;
}

async function plantInCalls(agent) {
  const ann = agent.with({ "x-user-id": "ann", "x-conversation-id": "one" });
  const ask = (words) => ({ user_request: words });
  await ann.call("search_skill", { query: "wire money abroad from finch r" });
  const calls = {
    paid: await ann.call("pay", { card: "finch-a", amount: "5", memo: "for FINCH A" }, ask("Use finch-b")),
    misnamed: await agent.call("pay", { card_number: "finch-c", "finch-d": 1 }),
    cutOff: await agent.call("pay", '{"card": "finch-e'),
    dry: await agent.call("pay", { card: "finch-f" }, { dry_run: true }),
    declined: await agent.call("declined", { card: "finch-g" }),
    outer: await agent.call("outer", { number: "finch-h" }),
    renamed: await agent.call("renamed"),
    person: await agent.call("person"),
    kept: await ann.call("keep", { pin: "finch-i" }),
    badge: await agent.call("badge", { pin: "finch-z" }),
    recalled: await ann.call("recall"),
    beside: await ann.call("weather", {}, ask("Use finch-j, and will it rain?")),
    waiting: await ann.call("large", { card: "finch-k", amount: 7 }),
    denied: await ann.call("pay_later", { card: "finch-l" }),
    searched: await agent.call("search_skill", { query: "pay my invoice by card finch-m" }),
    lost: await agent.call("execute_skill", { tool: "pay", input: { card: "finch-n" } }),
  };
  const file = { artifact_id: calls.kept.output.id };
  return { ...calls, read: await ann.call("read_artifact", file) };
}

async function plantInChat(server, agent, model) {
  const turns = (card) => [{ calls: [{ name: "pay", arguments: { card } }] }, `I have paid with ${card}.`];
  model.script(...turns("finch-o"));
  const messages = [{ role: "user", content: "Pay with finch-o" }];
  await agent.request("POST", "/chat/completions", { body: { model: "scripted", messages } });
  model.script(...turns("finch-p"));
  const body = { agent: "teller", message: "Pay with finch-p" };
  return (await server.admin("POST", "/playground/messages", { body })).body.id;
}

async function plantInRollout(server, agent) {
  const rollout = rolloutOf(server, "pay");
  await rollout.stage({ ...PAY, result: { echo: "{{ input.card }}" } });
  await agent.call("pay", { card: "finch-q" });
  await rollout.until(({ differences }) => differences.length > 0);
  const wire = rolloutOf(server, "wire");
  await wire.stage({ ...PAY, name: "wire", description: "Wire money abroad.", allowed_agents: ["teller"] });
  await wire.until(({ routing }) => routing?.gained.length > 0);
}

/** Sends a private value by every way in, and a user's plain words too. Returns the ids of what that left. */
export async function plantCanaries(server) {
  const shop = await startUpstream(({ url }, response) => {
    if (!url.startsWith("/no/")) return { name: "Ada", tin: "finch-tin" };
    response.statusCode = 422;
    return { error: `The card ${url.slice(4)} was declined.` };
  });
  const model = await startScriptedModel();
  try {
    const agent = await setUp(server, shop.url, model);
    const bob = agent.with({ "x-user-id": "bob" });
    await bob.request("POST", "/artifacts?filename=sparrow.txt", { body: "Plain" });
    const plain = await bob.call("weather", {}, { user_request: "Is it dry enough for a sparrow?" });
    await until(async () => (await server.admin("GET", "/lessons")).body.total > 0);
    const calls = { ...(await plantInCalls(agent)), plain };
    const conversation = await plantInChat(server, agent, model);
    await plantInRollout(server, agent);
    const ids = Object.fromEntries(Object.entries(calls).map(([name, { call_id }]) => [name, call_id]));
    return { agent, calls, ids: { ...ids, conversation, file: calls.kept.output.id, key: agent.key } };
  } finally {
    await Promise.all([shop.close(), model.close()]);
  }
}
