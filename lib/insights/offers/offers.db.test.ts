import { afterAll, beforeAll, expect, test } from "vitest";
import { planOffers } from "@/lib/chat/modes/plan-offers";
import { readMigrations } from "@/lib/platform/database/migrate";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { SearchLog } from "@/lib/routing/learning/search-log";
import { liveLineup } from "@/lib/runtime/lineup";
import { expectSoon } from "@/test/eventually";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { countOffers, noOffers } from "./count-offers";
import { forgetOffers } from "./forget-offers";

let server: TestServer;
let shop: TestAgent;
let desk: TestAgent;

const SKILLS = ["refund_order", "track_order", "pay_order"];
const START = Math.floor(Date.now() / HOUR_MS) * HOUR_MS;
const hours = (from, to) => ({ from: new Date(START + from * HOUR_MS), to: new Date(START + to * HOUR_MS) });
const ALWAYS = hours(-2_000, 2_000);

beforeAll(async () => {
  server = await startTestServer();
  [shop, desk] = [await server.agent("shop"), await server.agent("desk")];
  await server.publish({ name: "refund_order", description: "Refund an order.", tags: ["money"], result: 1 });
  await server.publish({ name: "track_order", description: "Track an order.", result: 1 });
  await server.publish({
    name: "pay_order",
    description: "Pay an order.",
    input_schema: { type: "object", properties: { card: { type: "string", "x-sensitive": true } } },
    allowed_agents: ["shop"],
    result: 1,
  });
});
afterAll(() => server?.close());

const offersOf = async (skill, agent?, slot = ALWAYS) =>
  (await countOffers(server.services, { skills: [skill], agent }, slot)).get(skill);

async function searching(agent, conversation) {
  const talk = agent.with({ "x-conversation-id": conversation });
  await talk.request("POST", "/search", { body: { query: "order" } });
  return talk;
}

async function expectAgreement(slot, agent?) {
  const counted = await countOffers(server.services, { skills: SKILLS, agent }, slot);
  const searches = await server.services.db.search.findMany({
    where: { agent, at: { gte: slot.from, lt: slot.to } },
  });
  for (const skill of SKILLS) {
    const offers = searches.filter(({ offered }) => offered.includes(skill));
    const lost = offers.filter(({ chosen }) => !chosen.includes(skill));
    const rivals = SKILLS.map((name) => ({
      name,
      times: lost.filter(({ chosen }) => chosen.includes(name)).length,
    }));
    expect(counted.get(skill)).toMatchObject({
      offered: offers.length,
      chosen: offers.length - lost.length,
      chosen_instead: rivals
        .filter(({ times }) => times > 0)
        .sort((a, b) => b.times - a.times || a.name.localeCompare(b.name)),
    });
  }
}

test("a skill that is passed over names its rival, until it is called too", async () => {
  const talk = await searching(shop, "both");
  await talk.call("track_order");
  await expectSoon(() => offersOf("refund_order")).toEqual({
    offered: 1,
    chosen: 0,
    listed: 0,
    chosen_instead: [{ name: "track_order", times: 1 }],
  });
  await talk.call("refund_order");
  await expectSoon(() => offersOf("refund_order")).toEqual({ ...noOffers(), offered: 1, chosen: 1 });
});

test("a call with a sensitive value is a choice, and still teaches nothing", async () => {
  await (await searching(shop, "card")).call("pay_order", { card: "4111111111111111" });
  await expectSoon(() => offersOf("pay_order")).toMatchObject({ offered: 2, chosen: 1 });
  expect((await server.admin("GET", "/lessons?skill=pay_order")).body.items).toEqual([]);
});

test("each search of a quick exchange is followed by its own call", async () => {
  for (let turn = 0; turn < 4; turn++) {
    server.advanceClock(1_000);
    await (await searching(desk, "quick")).call("track_order");
  }
  await expectSoon(() => offersOf("track_order", "desk")).toMatchObject({ offered: 4, chosen: 4 });
});

test("whole lists are counted apart, for the skills that they held, in a row for each list", async () => {
  for (const path of ["", "", "?tags=money", "?limit=1", "?mode=search"])
    await shop.request("GET", `/tools${path}`);
  const listing = await fetch(`${server.url}/api/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${desk.key}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  expect(await listing.text()).toContain("track_order");
  const listed = async (agent) => {
    const counted = await countOffers(server.services, { agent }, ALWAYS);
    return SKILLS.map((skill) => counted.get(skill)?.listed);
  };
  expect(await listed("shop")).toEqual([3, 2, 3]);
  expect(await listed("desk")).toEqual([1, 1, undefined]);
  expect(await server.services.db.toolList.count()).toBe(4);
});

test("chat lists a library that fits its mode", async () => {
  const { catalogue } = server.services;
  await server.agent("talker");
  const caller = { agent: { name: "talker" }, roles: [], userId: null, conversationId: null };
  const lineup = liveLineup(server.services, caller);
  for (const mode of ["inject", "two-stage", "search"])
    await planOffers({ mode, catalogue, lineup, callerTools: [] }, [{ role: "user", content: "track" }]);
  expect(await offersOf("track_order", "talker")).toMatchObject({ offered: 3, listed: 3 });
  expect(await offersOf("pay_order", "talker")).toEqual(noOffers());
  await forgetOffers(server.services, { agents: ["talker"] });
});

test("replicas that store and mark at once agree with the searches, over any hours", async () => {
  const { services } = server;
  let at = START;
  const replicas = [1, 2, 3].map(() => new SearchLog({ ...services, now: () => new Date(at) }));
  for (let turn = 0; turn < 90; turn++) {
    at = START - (turn + 1) * 53 * 60_000;
    const caller = {
      agent: { name: turn % 2 ? "shop" : "desk" },
      roles: [],
      userId: `u${turn}`,
      conversationId: null,
    };
    const matches = SKILLS.slice(turn % 3).map((name) => ({ skill: { name } }));
    const found = { matches: turn % 2 ? matches : matches.toReversed(), confident: true };
    replicas[turn % 3].noteSearch({ caller, query: `request ${turn}`, origin: "search", found });
    for (const [place, replica] of replicas.entries())
      if (turn % 5 > place)
        replica.noteSuccess(caller, SKILLS[(turn + (place >> 1)) % 3], { isPrivate: false });
  }
  await Promise.all(replicas.map((replica) => replica.storeSearches()));
  for (const _round of ["ripen", "learn"]) await Promise.all(replicas.map((replica) => replica.learn()));

  expect((await offersOf("pay_order", undefined, hours(-100, 0))).offered).toBe(90);
  for (const slot of [ALWAYS, hours(-3, -2), hours(-30, -7), hours(-71, -1), hours(-9, -9)])
    for (const agent of [undefined, "desk"]) await expectAgreement(slot, agent);
});

test("the migration counts stored searches as the running server does", async () => {
  const before = await countOffers(server.services, {}, ALWAYS);
  const { sql } = (await readMigrations("prisma/migrations")).find(({ name }) =>
    name.endsWith("_offer_rollups"),
  );
  await server.services.pool.query(`DELETE FROM offer_rollups; ${sql.slice(sql.indexOf("INSERT INTO"))}`);
  expect(await countOffers(server.services, {}, ALWAYS)).toEqual(before);
  await expectAgreement(hours(-30, -7));
});

test("forgetting an agent leaves the others, and counts outlast their searches", async () => {
  const kept = await countOffers(server.services, { agent: "shop" }, ALWAYS);
  await forgetOffers(server.services, { agents: ["desk"] });
  expect(await countOffers(server.services, {}, ALWAYS)).toEqual(kept);
  server.advanceClock(31 * DAY_MS);
  await server.restart();
  await expectSoon(() => server.services.db.search.count()).toBe(0);
  expect(await countOffers(server.services, {}, ALWAYS)).toEqual(kept);
});
