import { afterAll, beforeAll, expect, test } from "vitest";
import { rolloutOf } from "@/test/rollouts";
import { startScriptedModel } from "@/test/scripted-model";
import { shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab(({ url }, response) => {
  if (url === "/missing") response.statusCode = 404;
  return { url };
});

const model = await startScriptedModel();
afterAll(() => model.close());

const TRACK = { description: "Track a parcel.", trigger: { examples: ["where is my parcel"] }, result: 1 };

async function searchFor(query, times) {
  for (let n = 0; n < times; n++) await lab.agent.request("POST", "/search", { body: { query } });
}

beforeAll(async () => {
  await lab.server.publish({ name: "track", ...TRACK });
  await lab.server.publish({ name: "refund", description: "Refund an order.", result: 1 });
});

test("a change of wording alone is promoted once it has been ranked on 20 live searches", async () => {
  const rollout = rolloutOf(lab.server, "track");
  await rollout.stage({ ...TRACK, description: "Track a parcel or a shipment." });
  await searchFor("shipment", 19);
  expect(await rollout.until(({ routing }) => routing?.ranked === 19)).toMatchObject({
    state: "collecting",
    routing: { gained: [{ query: "shipment", from: null }], lost: [] },
  });
  await searchFor("refund", 1);
  await rollout.until(({ state }) => state === "promoted");
});

test("wording that loses requests waits for a person", async () => {
  const rollout = rolloutOf(lab.server, "refund");
  await rollout.stage({ description: "Refund an order.", not_for: ["order parcel refund"], result: 1 });
  await searchFor("order parcel refund", 20);
  expect(await rollout.until(({ state }) => state === "needs_review")).toMatchObject({
    routing: { lost: [{ query: "order parcel refund", to: "track" }] },
  });
});

test("a new skill that reads is tried by the model on the requests that it would win, once its read is accepted", async () => {
  model.always('{"city":"Oslo"}');
  await lab.server.connect("model", model.settings);
  const rollout = rolloutOf(lab.server, "weather");
  await rollout.stage({
    description: "Give the weather forecast for a city.",
    allowed_agents: ["*"],
    input_schema: { city: { type: "string", required: true } },
    steps: [shopStep("a", "GET /forecast/{{ input.city }}")],
    result: "{{ steps.a.body.url }}",
  });
  await searchFor("weather in Oslo", 20);
  const { concerns } = await rollout.until(({ state }) => state === "needs_review");
  expect(lab.upstream.to("/forecast")).toEqual([]);
  expect(concerns).toMatchObject([{ key: "read GET shop /forecast/{} (added)" }]);
  await rollout.accept(concerns[0].key);
  expect((await rollout.until(({ state }) => state === "promoted")).routing.runs).toMatchObject([
    { query: "weather in Oslo", input: { city: "Oslo" }, output: "/forecast/Oslo" },
  ]);
});

test("a new skill that writes has its write captured, and waits for a person", async () => {
  const rollout = rolloutOf(lab.server, "taxi");
  await rollout.stage({
    description: "Book a taxi.",
    allowed_agents: ["*"],
    steps: [shopStep("a", "POST /taxi")],
  });
  await searchFor("book a taxi", 20);
  const { routing, state } = await rollout.until(({ routing }) => routing?.runs.length > 0);
  expect(state).toBe("needs_review");
  expect(routing.runs).toMatchObject([{ writes: [{ operation: "POST shop" }] }]);
  expect(lab.upstream.to("/taxi")).toEqual([]);
});

test("a new skill's own mark never sends a POST, in a step or in a fallback", async () => {
  const rollout = rolloutOf(lab.server, "lottery");
  const { id: _id, ...fallback } = shopStep("b", "POST /draw", { effect: "read" });
  await rollout.stage({
    description: "Check lottery numbers.",
    allowed_agents: ["*"],
    steps: [shopStep("a", "GET /missing", { fallback })],
  });
  await rollout.accept("read GET shop /missing (added)");
  await searchFor("lottery numbers", 1);
  await rollout.until(({ routing }) => routing?.runs.length === 1);
  expect(lab.upstream.to("/missing")).toHaveLength(1);
  expect(lab.upstream.to("/draw")).toEqual([]);
});

test("a model's run is masked once its request has become private", async () => {
  const input_schema = { card: { type: "string", "x-sensitive": true } };
  await lab.server.publish({ name: "charge", input_schema, result: 1 });
  const rollout = rolloutOf(lab.server, "hotel");
  await rollout.stage({ description: "Reserve a hotel.", allowed_agents: ["*"], result: 1 });
  const ann = lab.agent.with({ "x-user-id": "ann" });
  await ann.request("POST", "/search", { body: { query: "reserve a hotel with 4242" } });
  await rollout.until(({ routing }) => routing?.runs.length === 1);
  await ann.call("charge", { card: "4242" });
  const { routing } = await rollout.until(({ routing }) => routing.gained[0].query === "[masked]");
  expect(routing.runs).toMatchObject([{ query: "[masked]", input: "[masked]" }]);
});

test("reworded instructions are not rolled back for being different", async () => {
  const guide = (instructions) => ({ description: "Explain the dress code.", instructions });
  await lab.server.publish({ name: "dress_code", ...guide("Wear a tie.") });
  const rollout = rolloutOf(lab.server, "dress_code");
  await rollout.stage(guide("Wear anything."));
  await searchFor("dress code", 20);
  await rollout.until(({ state }) => state === "promoted");
  await rollout.traffic(lab.agent, 12);
  await rollout.until(({ watch }) => watch.pairs >= 10);
  const keys = ["output.files"];
  expect((await rollout.request("POST", "/rollout/rulings", { ruling: "reopen", keys })).state).toBe(
    "promoted",
  );
});
