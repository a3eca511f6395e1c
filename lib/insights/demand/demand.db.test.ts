import { randomUUID } from "node:crypto";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { readAnswered } from "@/lib/insights/overlap/read-answered";
import { sealQuery } from "@/lib/routing/learning/words";
import { eventually } from "@/test/eventually";
import { startTestServer } from "@/test/server";
import { readUnmet } from "./read-unmet";

const server = await startTestServer();
afterAll(() => server.close());
const desk = await server.agent("desk", { roles: ["manager"] });
const shop = await server.agent("shop");
const viewer = server.client(
  (await server.admin("POST", "/tokens", { body: { name: "reader", role: "viewer" } })).body.token,
);

beforeEach(async () => {
  const { db, searchLog, catalogue } = server.services;
  await searchLog.storeSearches();
  await db.search.deleteMany();
  for (const { name, state } of catalogue.all())
    if (state === "active") await server.publish({ name, allowed_agents: [], description: "Retired." });
});

async function search(agent, ...queries) {
  for (const query of queries) await agent.request("POST", "/search", { body: { query } });
}

function settled(path) {
  return eventually(async () => {
    const { body } = await server.admin("GET", path);
    expect(body.updating).toBe(false);
    return body;
  });
}

const skill = (name, description, more = {}) =>
  server.publish({ name, description, result: "done", ...more });
const leads = async (query = "") => (await settled(`/demand${query}`)).items.map(({ samples }) => samples[0]);
const pairs = async (query = "") => (await settled(`/overlap${query}`)).items.map(({ id }) => id);
const draft = (requests) => server.admin("POST", "/demand/drafts", { body: { requests } });

/** Searches, calls the skill, and waits until the record shows the choice. */
async function choose(agent, query, name) {
  const conversationId = randomUUID();
  const talker = agent.with({ "x-conversation-id": conversationId });
  await search(talker, query);
  await talker.call(name);
  await eventually(async () => {
    const recorded = await server.services.db.search.findFirst({ where: { conversationId } });
    expect(recorded?.chosen).toEqual([name]);
  });
}

function storeSearches(count, query, fields = {}) {
  const shared = { at: server.services.now(), agent: "desk", roles: [], origin: "search", offered: [] };
  const data = Array.from({ length: count }, (_, at) => ({
    ...shared,
    id: randomUUID(),
    ...sealQuery(server.services, query(at)),
    confident: false,
    ...fields,
  }));
  return server.services.db.search.createMany({ data });
}

describe("unmet demand", () => {
  test("is grouped, largest first, with figures that agree with the searches", async () => {
    await skill("weather", "Tells the forecast.");
    await search(desk, "预订会议室", "明天的会议室能预订吗", "Renew my parking permit", "The forecast");
    await search(shop, "Renew my parking permit", "parking permit expired");
    const { items, evidence, counts, mode } = await settled("/demand");
    const raw = (await server.admin("GET", "/searches?outcome=not_confident")).body.items;
    expect(items).toMatchObject([
      {
        kind: "missing",
        samples: ["Renew my parking permit", "parking permit expired"],
        searches: 3,
        distinct_requests: 2,
        agents: ["desk", "shop"],
        last_seen: raw[0].at,
      },
      { searches: 2, agents: ["desk"] },
    ]);
    expect(evidence).toMatchObject({ searches: raw.length, since: raw.at(-1).at, capped: false });
    expect({ counts, mode }).toEqual({ counts: { missing: 2, blocked: 0, dismissed: 0 }, mode: "lexical" });
    expect((await settled("/demand?agent=shop")).items).toMatchObject([{ searches: 2, agents: ["shop"] }]);
    expect(await settled("/demand?limit=1&page=2")).toMatchObject({ total: 2, items: [{ searches: 2 }] });
  });

  test("leaves out what led to a call, and what a skill fits by now", async () => {
    await skill("weather", "Tells the forecast.");
    await choose(desk, "Umbrella needed?", "weather");
    await search(desk, "Translate a contract");
    expect(await leads()).toEqual(["Translate a contract"]);
    await skill("translate", "Translates a contract.");
    expect(await leads()).toEqual([]);
  });

  test("names the skill that would fit but for a grant or a role", async () => {
    await skill("payslip", "Fetches a payslip.", { allowed_agents: ["desk"], allowed_roles: ["manager"] });
    await search(shop, "My payslip", "Latest payslip");
    await search(desk, "My payslip", "Water the ferns");
    expect((await settled("/demand?show=blocked")).items).toMatchObject([
      {
        kind: "blocked",
        agents: ["shop"],
        searches: 2,
        blocked: { skill: "payslip", reason: "not_granted" },
      },
      { agents: ["desk"], blocked: { skill: "payslip", reason: "missing_role", roles: ["manager"] } },
    ]);
    expect(await leads("?show=missing")).toEqual(["Water the ferns"]);
    await skill("payslip", "Fetches a payslip.", { allowed_roles: [] });
    expect(await leads()).toEqual(["Water the ferns"]);
  });

  test("stays dismissed as it grows and after a restart, until that is undone", async () => {
    await search(desk, "Tell a joke", "Water the ferns");
    const { id } = (await settled("/demand")).items.find(({ samples }) => samples[0] === "Tell a joke");
    const address = `/demand/${id}/dismissal`;
    expect((await viewer("PUT", address)).status).toBe(403);
    const answers = await Promise.all([server.admin("PUT", address), server.admin("PUT", address)]);
    expect(answers.map(({ body }) => body.dismissed)).toEqual([true, true]);
    await search(shop, "Tell another joke");
    await server.restart();
    expect(await leads()).toEqual(["Water the ferns"]);
    expect((await settled("/demand?show=dismissed")).items).toMatchObject([{ searches: 2 }]);

    expect((await server.admin("DELETE", address)).body.dismissed).toBe(false);
    expect(await leads()).toHaveLength(2);
    const audit = await server.services.db.auditEvent.findMany({
      where: { subject: id },
      orderBy: { at: "asc" },
    });
    expect(audit.map(({ action }) => action)).toEqual(["demand.dismiss", "demand.restore"]);
    expect(JSON.stringify(audit)).not.toContain("joke");
    expect((await server.admin("PUT", `/demand/${randomUUID()}/dismissal`)).status).toBe(404);
    expect((await server.admin("PUT", "/demand/jokes/dismissal")).status).toBe(422);
  });

  test("reads a bounded number of searches, says so, and still knows a dismissal from before them", async () => {
    await search(desk, "Tell a joke");
    await server.admin("PUT", `/demand/${(await settled("/demand")).items[0].id}/dismissal`);
    server.advanceClock(1_000);
    await storeSearches(10_050, (at) => (at % 2 ? "Water the ferns" : "Tell another joke"));
    const { items, evidence, counts } = await settled("/demand");
    expect(evidence).toMatchObject({ searches: 10_000, capped: true });
    expect(items).toMatchObject([{ samples: ["Water the ferns"] }]);
    expect(counts.dismissed).toBe(1);
  });

  test("reads 2,000 different requests, and the latest 1,000 dismissals", async () => {
    const { db, now } = server.services;
    await storeSearches(2_001, (at) => `Request ${at}`, { offered: ["a"] });
    expect((await readAnswered(server.services)).rows).toHaveLength(2_000);
    expect((await readUnmet(server.services)).rows).toHaveLength(2_000);
    await db.$executeRaw`INSERT INTO dismissed_searches (search_id, at) SELECT id, ${now()} FROM searches`;
    const { rows } = await readUnmet(server.services);
    expect(rows.flatMap(({ dismissals }) => dismissals)).toHaveLength(1_000);
  });

  test("becomes a draft that saves, and then meets the demand", async () => {
    await search(desk, "Renew my parking permit", "Renew my parking permit", "parking permit expired");
    const { id } = (await settled("/demand")).items[0];
    const { requests } = (await settled(`/demand?group=${id}`)).opened;
    const ids = requests.map((request) => request.id);
    const { body } = await draft([...ids, randomUUID()]);
    expect(body).toEqual({
      document: {
        name: "parking_permit",
        description: "Use for requests such as “Renew my parking permit” or “parking permit expired”.",
        trigger: { examples: ["Renew my parking permit", "parking permit expired"] },
      },
      agents: ["desk"],
      left_out: 1,
    });
    await server.publish(body.document);
    expect(await leads()).toEqual([]);
    expect((await draft(ids)).body.document.name).toBe("parking_permit_2");
    for (const bad of [[], ["x"], Array(51).fill(id)]) expect((await draft(bad)).status).toBe(422);
  });

  test("forgets a request that is erased for a sensitive value, even a dismissed one", async () => {
    const input_schema = { type: "object", properties: { pin: { type: "string", "x-sensitive": true } } };
    await skill("unlock", "Opens a locker.", { input_schema });
    const user = desk.with({ "x-user-id": "u1" });
    await search(user, "Remember zq81734", "Water the ferns");
    const { id } = (await settled("/demand")).items.find(({ samples }) => samples[0].includes("zq81734"));
    await server.admin("PUT", `/demand/${id}/dismissal`);
    await user.call("unlock", { pin: "zq81734" });
    await eventually(async () =>
      expect(JSON.stringify((await server.admin("GET", "/searches")).body)).not.toContain("zq81734"),
    );
    const { body } = await server.admin("GET", `/demand?show=dismissed&group=${id}`);
    expect(body).toMatchObject({ items: [], opened: null });
    expect((await draft([id])).status).toBe(404);
  });
});

describe("overlap", () => {
  const twins = async (track = {}, trace = {}) => {
    await skill("track_parcel", "Track a parcel.", track);
    await skill("trace_parcel", "Trace a parcel.", trace);
  };
  const PAIR = "trace_parcel,track_parcel";

  test("shows from examples before any traffic, only where an agent sees both", async () => {
    const trigger = { examples: ["Where is my parcel?"] };
    await skill("weather", "Tells the forecast.", { trigger: { examples: ["Forecast for Oslo"] } });
    await twins({ trigger, allowed_agents: ["desk"] }, { allowed_agents: ["shop"] });
    expect(await pairs()).toEqual([]);
    await twins({ trigger, allowed_agents: ["desk"] }, { allowed_roles: ["manager"] });
    const { items, opened, examples } = await settled("/overlap?pair=track_parcel,trace_parcel");
    expect(items).toMatchObject([{ id: PAIR, examples: 1, searches: 0, agents: ["desk"], b: { wins: 1 } }]);
    expect(opened.requests).toMatchObject([
      { example_of: "track_parcel", winner: "track_parcel", agent: "desk", roles: ["manager"] },
    ]);
    expect(examples).toEqual({ read: 2, total: 2 });
    expect(await pairs("?agent=shop")).toEqual([]);
    await twins({ allowed_roles: [] }, { allowed_roles: [] });
  });

  test("counts close searches, names the winner as search does, and ends with a not_for", async () => {
    await twins();
    await search(shop, "Where is my lost parcel", "Where is my lost parcel", "Track it");
    const { items, opened } = await settled(`/overlap?pair=${PAIR}`);
    const { results } = (
      await server.admin("POST", "/search/explanations", { body: { query: "lost parcel" } })
    ).body;
    expect(items).toMatchObject([{ id: PAIR, searches: 2, passed_over: 0 }]);
    expect(opened.requests).toMatchObject([{ searches: 2, winner: results[0].name, loser: results[1].name }]);
    expect([await pairs("?q=TRACK"), await pairs("?q=weather")]).toEqual([[PAIR], []]);
    await twins({ not_for: ["lost"] });
    expect(await pairs()).toEqual([]);
  });

  test("puts first the pairs in which the agent passed over the first result", async () => {
    await twins();
    await skill("refund_order", "Refund an order.");
    await skill("swap_item", "Exchange an item of an order.");
    await search(shop, "My parcel", "My parcel");
    await choose(shop, "Refund or replace my order", "swap_item");
    const { items, opened } = await settled("/overlap?pair=refund_order,swap_item");
    expect(items).toMatchObject([
      { id: "refund_order,swap_item", searches: 1, passed_over: 1 },
      { id: PAIR, searches: 2 },
    ]);
    expect(opened.requests).toMatchObject([{ chosen: "swap_item", passed_over: 1 }]);
    await skill("refund_order", "Refund an order.", { not_for: ["replace"] });
    expect(await pairs()).toEqual([PAIR]);
  });

  test("is not two skills that each serve half of a request", async () => {
    await skill("book_flight", "Book a flight.");
    await skill("rent_bicycle", "Rent a bicycle.");
    await search(shop, "Book a flight. Rent a bicycle.");
    expect(await pairs()).toEqual([]);
  });

  test("and demand forget deleted searches at once, and are closed to agents", async () => {
    await twins();
    await search(shop, "My parcel", "Water the ferns");
    expect([await pairs(), await leads()]).toEqual([[PAIR], ["Water the ferns"]]);
    await server.services.db.search.deleteMany({ where: { agent: "shop" } });
    for (const path of ["/overlap", "/demand"]) {
      expect((await viewer("GET", path)).body.items).toEqual([]);
      expect((await shop.request("GET", path)).status).toBe(403);
    }
  });
});
