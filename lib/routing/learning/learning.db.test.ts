import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectSoon } from "@/test/eventually";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";

let server: TestServer;
let agent: TestAgent;
let other: TestAgent;

const REFUND = { name: "refund_order", description: "Refund an order payment.", result: "refunded" };
const TRACK = {
  name: "track_order",
  description: "Track an order parcel.",
  trigger: { examples: ["where is my parcel right now"] },
  result: "tracked",
};

beforeAll(async () => {
  server = await startTestServer();
  [agent, other] = [await server.agent("shop"), await server.agent("other")];
  await server.publish(REFUND);
  await server.publish(TRACK);
});
afterAll(() => server?.close());

const search = async (who, query) => (await who.request("POST", "/search", { body: { query } })).body;
const first = async (who, query) => (await search(who, query)).results[0]?.name;
const talking = (id) => agent.with({ "x-conversation-id": id });
const lessons = async (q) => (await server.admin("GET", `/lessons?q=${q}`)).body.items;

describe("learning", () => {
  const QUERY = "my order vanished";

  test("a search that led to a successful call ranks that skill first, for that agent alone", async () => {
    const before = await first(talking("a"), QUERY);
    const wanted = before === REFUND.name ? TRACK.name : REFUND.name;
    await talking("a").call(wanted);
    await expectSoon(() => first(agent, QUERY)).toBe(wanted);
    expect(await first(other, QUERY)).toBe(before);

    await search(talking("b"), QUERY);
    await talking("b").call(before);
    await expectSoon(() => lessons("vanished")).toMatchObject([{ skill: before, agent: "shop" }]);
  });

  test("a request that a call carries teaches too, and what an operator removes stays forgotten", async () => {
    const user_request = "gimme money back";
    await agent.call(REFUND.name, {}, { user_request });
    await expectSoon(() => first(agent, user_request)).toBe(REFUND.name);
    const ids = (await lessons("gimme")).map(({ id }) => id);
    expect((await server.admin("POST", "/lessons/removals", { body: { ids } })).body).toEqual({ removed: 1 });
    expect(await first(agent, user_request)).toBeUndefined();
    await agent.call(REFUND.name, {}, { user_request });
    await server.restart();
    expect(await lessons("gimme")).toEqual([]);
  });

  test.each([
    ["the same words", "refund and trace the order", "refund and trace the order", 2],
    ["other words", "order refund, order trace", "undo it and locate it", 4],
  ])(
    "calls that carry a request in %s all count, and mark the search before them",
    async (id, query, user_request, count) => {
      await search(talking(id), query);
      for (const { name } of [REFUND, TRACK]) await talking(id).call(name, {}, { user_request });
      const taught = async () =>
        (await lessons("")).filter(({ request }) => [query, user_request].includes(request));
      await expectSoon(taught).toHaveLength(count);
      const { items } = (await server.admin("GET", `/searches?q=${encodeURIComponent(query)}`)).body;
      expect(items.map(({ chosen }) => chosen.toSorted())).toEqual([[REFUND.name, TRACK.name]]);
    },
  );

  test("a private call masks its caller's recent requests, and removes their lessons", async () => {
    const input_schema = { type: "object", properties: { card: { type: "string", "x-sensitive": true } } };
    await server.publish({ name: "check_card", description: "Check a card.", input_schema, result: true });
    const holder = talking("card holder");
    await search(talking("someone else"), "a harmless question");
    await holder.call(TRACK.name, {}, { user_request: "I paid with 4111111111111111" });
    await expectSoon(() => lessons("4111")).toHaveLength(1);
    await search(holder, "check my card 4111 1111 1111 1111");
    await holder.call("check_card", { card: "4111111111111111" });
    await holder.call(REFUND.name);
    await server.restart();
    await search(holder, "and refund 4111 too");
    await holder.call(TRACK.name, {}, { user_request: "Track what I bought with 4111" });
    await server.restart();
    const found = async (q) => (await server.admin("GET", `/searches?q=${q}`)).body.items;
    expect([...(await found("4111")), ...(await lessons("4111")), ...(await lessons("masked"))]).toEqual([]);
    expect(await found("harmless")).toHaveLength(1);
  });

  test("so it does where only the user is the same, or the search named nobody", async () => {
    const dee = agent.with({ "x-user-id": "dee" });
    await search(dee, "before, with 5500");
    await search(agent, "unnamed, with 5500");
    await dee.with({ "x-conversation-id": "dee's" }).call("check_card", { card: "5500" });
    await server.restart();
    await search(dee, "after, with 5500");
    const beside = await dee.call(TRACK.name, {}, { user_request: "beside, with 5500" });
    await server.restart();
    expect((await server.admin("GET", "/searches?q=5500")).body.items).toEqual([]);
    expect((await server.logged(beside)).user_request).toBe("[masked]");
  });

  test("nothing is learned from a failure, a dry run, or another conversation's call", async () => {
    await server.publish({ name: "picky", steps: [{ id: 1, action: "assert", params: { that: false } }] });
    await search(talking("c"), "order unlearnable");
    await talking("c").call("picky");
    await talking("c").call(TRACK.name, {}, { dry_run: true });
    await talking("d").call(TRACK.name);
    await server.restart();
    expect(await lessons("unlearnable")).toEqual([]);
  });
});

describe("the preview", () => {
  const preview = async (document) =>
    (await server.admin("POST", `/skills/${document.name}/preview`, { body: document })).body;
  const greedy = {
    ...REFUND,
    trigger: { ...TRACK.trigger, patterns: ["where is my parcel", "late delivery"] },
  };

  test("shows the examples and real searches that an edit would take, as publishing then does", async () => {
    expect(await first(other, "track my late delivery")).toBe(TRACK.name);
    expect(await preview(REFUND)).toMatchObject({ gained: [], lost: [] });
    expect((await preview(greedy)).gained).toEqual([
      { query: "where is my parcel right now", from: TRACK.name, example_of: TRACK.name },
      { query: "track my late delivery", from: TRACK.name },
    ]);
    expect((await server.publish(greedy)).warnings[0].message).toContain("is an example of track_order");
    expect(await first(other, "track my late delivery")).toBe(REFUND.name);
    expect((await preview(REFUND)).lost).toContainEqual({ query: "track my late delivery", to: TRACK.name });
  });
});

test("an import warns of the examples that it takes, or that it was too large to check", async () => {
  await server.publish({ name: "forecast", trigger: { examples: ["will it rain in Paris"] }, result: 1 });
  const warningsOf = async (skills) => {
    const body = skills
      .map((skill) => JSON.stringify({ description: "Rain in Paris.", result: 1, ...skill }))
      .join("\n");
    const { warnings } = (await server.admin("POST", "/import?filename=a.jsonl&dry_run=true", { body })).body;
    return warnings.map(({ message }) => message);
  };
  const trigger = { patterns: ["rain in Paris"], examples: ["will it rain in Paris"] };
  expect(await warningsOf([{ name: "rain_paris", trigger }])).toEqual([
    expect.stringContaining("is an example of forecast"),
  ]);
  const many = Array.from({ length: 21 }, (_, at) => ({ name: `rain_${at}` }));
  expect(await warningsOf(many)).toEqual([expect.stringContaining("was not checked")]);
});

test.each([
  ["tag", { tags: ["delivery"] }],
  ["pattern", { trigger: { patterns: ["delivery status"] } }],
  ["example", { trigger: { examples: ["is the delivery late"] } }],
])("not_for takes nothing for a word of the skill's own %s", async (kind, fields) => {
  const name = `shipment_${kind}`;
  await server.publish({
    name,
    description: "Follow a shipment.",
    not_for: ["Cancelling a delivery"],
    result: 1,
    ...fields,
  });
  const scoreFor = async (query) =>
    (await agent.request("POST", "/search", { body: { query, explain: true, limit: 20 } })).body.results.find(
      (each) => each.name === name,
    );
  expect(JSON.stringify(await scoreFor("shipment delivery"))).not.toMatch(/"not_for":-/);
  expect(JSON.stringify(await scoreFor("cancel shipment delivery"))).toMatch(/"not_for":-/);
});

test("a model can find and run a skill with the built-in tools alone", async () => {
  const { tools } = (await agent.request("GET", "/tools?mode=search")).body;
  expect(tools.map((tool) => tool.function.name)).toEqual([
    "search_skill",
    "execute_skill",
    "read_artifact",
    "read_skill_file",
  ]);
  await server.publish({
    name: "hidden_parcel",
    description: "Track a parcel.",
    allowed_agents: [],
    result: 1,
  });
  const use = async (name, given) => {
    const tool_calls = [{ id: "1", function: { name, arguments: JSON.stringify(given) } }];
    return (await agent.request("POST", "/tool-calls", { body: { tool_calls } })).body.calls[0];
  };
  const { skills } = (await use("search_skill", { query: "track a parcel" })).output;
  expect(skills).toMatchObject([{ name: TRACK.name, input_schema: { type: "object" } }, ...skills.slice(1)]);
  expect(JSON.stringify(skills)).not.toContain("hidden_parcel");
  expect(await use("execute_skill", { name: TRACK.name, input: "{}" })).toMatchObject({
    skill: TRACK.name,
    output: "tracked",
  });
  expect((await use("execute_skill", { name: "hidden_parcel" })).error.kind).toBe("not_found");
  expect((await use("execute_skill", {})).error.kind).toBe("invalid_arguments");
});

test("an alias in a request finds the skills of its tag", async () => {
  await server.publish({ name: "ledger", description: "Opens the books.", tags: ["invoice"] });
  await server.admin("POST", "/tags/merges", { body: { tags: ["bill"], into: "invoice" } });
  expect(await first(agent, "bill")).toBe("ledger");
  expect((await agent.request("GET", "/tools?tags=Bill")).body.total).toBe(1);
});
