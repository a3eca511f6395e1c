import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeCalls } from "@/lib/calls/write-calls";
import { DAY_MS, HOUR_MS, startOfHour } from "@/lib/platform/time-range";
import { recordAt } from "@/test/call-records";
import { eventually } from "@/test/eventually";
import { startTestServer } from "@/test/server";

/** In all that is the ants' own. It has no digit, since causes blank those. */
const MARKER = "zanzibar";

const server = await startTestServer();
afterAll(() => server.close());
const { admin } = server;

async function member(name, teams) {
  const { token } = (await admin("POST", "/tokens", { body: { name, role: "operator", teams } })).body;
  return Object.assign(server.client(token), { token });
}

for (const name of ["ants", "bees"]) await admin("POST", "/teams", { body: { name } });
const [ant, bee, both] = [
  await member("ant", ["ants"]),
  await member("bee", ["bees"]),
  await member("both", ["ants", "bees"]),
];
const antBot = await server.agent("ant_bot", { team: "ants", budget_per_day: 5 });
const beeBot = await server.agent("bee_bot", { team: "bees", budget_per_day: 5 });

const skill = (name, team, more = {}) => server.publish({ name, team, result: "done", ...more });
const get = (who, path) =>
  eventually(async () => {
    const { status, body } = await who("GET", path);
    expect({ status, updating: body.updating ?? false }).toEqual({ status: 200, updating: false });
    return body;
  });
const names = async (who, path) => (await get(who, path)).items.map(({ name }) => name);
const search = (agent, query) => agent.request("POST", "/search", { body: { query } });

async function change(path, body) {
  expect(await admin("PATCH", path, { body })).toMatchObject({ status: 200 });
}

describe("figures by team", () => {
  const start = Date.parse("2020-03-01T00:00:00Z");
  const range = `from=2020-03-02T05:00:00Z&to=2020-03-13T19:00:00Z`;
  const teamOf = { dig: "ants", carry: "ants", sting: "bees", ant_bot: "ants", bee_bot: "bees" };
  const drawn = fc.record({
    at: fc.integer({ min: 0, max: 14 * DAY_MS }),
    skill: fc.constantFrom("dig", "carry", "sting", "no_such_skill"),
    agent: fc.constantFrom("ant_bot", "bee_bot"),
    errorKind: fc.constantFrom(null, null, "upstream"),
  });
  const records = fc.sample(drawn, { seed: 5, numRuns: 400, unbiased: true }).map(({ at, ...fields }) =>
    recordAt(start + at, {
      ...fields,
      durationMs: fields.skill === "carry" ? 900 : 10,
      ...(fields.skill === "no_such_skill" && { version: null, errorKind: "not_found" }),
    }),
  );

  async function expectAgreement(team, more = "", keeps = (_call) => true) {
    const overview = await get(bee, `/stats/overview?${range}&team=${team}${more}`);
    const within = ({ from, to }) =>
      records.filter(
        (call) =>
          call.startedAt >= new Date(from) &&
          call.startedAt < new Date(to) &&
          (teamOf[call.skill] ?? teamOf[call.agent]) === team &&
          keeps(call),
      );
    const counts = (calls) => ({
      calls: calls.length,
      failures: calls.filter((call) => call.errorKind).length,
    });
    for (const period of [overview.total, overview.previous, ...overview.series])
      expect(period).toMatchObject(counts(within(period)));
    const calls = within(overview.total);
    expect(calls.length).toBeGreaterThan(10);
    const slowest = Math.max(...calls.map(({ durationMs }) => durationMs));
    expect(overview.total.p95_ms / slowest).toBeCloseTo(1, 1);
    const called = new Set(calls.flatMap(({ skill, version }) => (version ? skill : [])));
    expect(new Set(overview.busiest.map(({ name }) => name))).toEqual(called);
    const log = await get(admin, `/calls?${range}&team=${team}${more}&status=failed&limit=200`);
    expect(log.items).toHaveLength(counts(calls).failures);
    const causes = (await get(both, `/stats/errors?${range}&team=${team}${more}`)).items;
    expect(causes.reduce((sum, cause) => sum + cause.calls, 0)).toBe(counts(calls).failures);
  }

  beforeAll(async () => {
    await skill("dig", "ants", { tags: ["work"] });
    await skill("carry", "ants");
    await skill("sting", "bees", { tags: ["work"] });
    await writeCalls(server.services.pool, records.slice(0, 300));
    await get(admin, "/stats/calls");
    await writeCalls(server.services.pool, records.slice(300));
  });

  test("agree with the raw calls, alone and with other filters", async () => {
    await expectAgreement("ants");
    await expectAgreement("bees");
    await expectAgreement("ants", "&agent=bee_bot", ({ agent }) => agent === "bee_bot");
    await expectAgreement("ants", "&tag=work", ({ skill }) => skill === "dig");
    expect((await get(ant, `/stats/calls?${range}&team=bees&skill=dig`)).total.calls).toBe(0);
    expect((await get(ant, `/stats/calls?${range}&team=default`)).total.calls).toBe(0);
    expect((await ant("GET", "/stats/calls?team=no%20good")).status).toBe(422);
  });

  test("follow a skill and an agent to another team, and back", async () => {
    for (const team of ["bees", "ants"]) {
      await change("/skills/carry/access", { team });
      await change("/agents/ant_bot", { team });
      Object.assign(teamOf, { carry: team, ant_bot: team });
      await expectAgreement("ants");
      await expectAgreement("bees");
    }
  });

  test("hold the calls that were counted before there were teams", async () => {
    await server.services.pool.query(
      "DELETE FROM tallies WHERE topic = 'team'; UPDATE tallied_skills SET teams = DEFAULT",
    );
    const late = recordAt(start + 5 * DAY_MS, { skill: "dig", agent: "ant_bot" });
    records.push(late);
    await writeCalls(server.services.pool, [late]);
    await expectAgreement("ants");
    await expectAgreement("bees");
  });

  test("narrow each list, in CSV too", async () => {
    for (const list of ["/stats/skills", "/stats/library", "/quality"])
      expect(await names(bee, `${list}?team=ants`)).toEqual(["carry", "dig"]);
    expect(await names(bee, "/stats/budgets?team=ants")).toEqual(["ant_bot"]);
    const headers = { authorization: `Bearer ${bee.token}` };
    const csv = await (await fetch(`${server.url}/api/v1/quality?team=bees&format=csv`, { headers })).text();
    expect(csv).toContain("sting");
    expect(csv).not.toContain("carry");
  });
});

describe("usage", () => {
  beforeAll(async () => {
    const rows = [
      ["ant_bot", "sting", `${MARKER}_user`, 1],
      ["bee_bot", "dig", "buzz", 10],
      ["", "dig", "", 100],
      ["removed_bot", "sting", `${MARKER}_gone`, 1_000],
      ["", "", "", 10_000],
    ] as const;
    const hour = startOfHour(server.services.now());
    const data = rows.flatMap(([agent, skill, user, requests]) =>
      [...new Set(["", user])].map((userId) => ({
        ...{ userId, agent, skill, hour, requests, purpose: "chat", connection: "llm", model: "m" },
        ...{ inputTokens: requests, cachedTokens: 0, outputTokens: 0, cost: requests / 1_000 },
        ...{ unpricedRequests: 0, estimatedRequests: 0 },
      })),
    );
    await server.services.db.modelUsage.createMany({ data });
  });

  const byUser = async (who, more = "") =>
    (await get(who, `/stats/usage?by=user${more}`)).items.map(({ name, requests }) => [name, requests]);

  test("is the agent's team's, or else the skill's", async () => {
    for (const [team, requests] of Object.entries({ ants: 101, bees: 1_010, default: 10_000 }))
      expect((await get(bee, `/stats/usage/series?team=${team}`)).total.requests).toBe(requests);
    expect(await names(bee, "/stats/usage?by=agent&team=ants")).toEqual([null, "ant_bot"]);
  });

  test("names only one's own users, and still adds up", async () => {
    expect(await byUser(bee)).toEqual([
      [null, 11_101],
      ["buzz", 10],
    ]);
    expect(await byUser(bee, "&team=ants")).toEqual([[null, 101]]);
    expect(await byUser(ant, "&team=ants")).toEqual([
      [null, 100],
      [`${MARKER}_user`, 1],
    ]);
    expect(await byUser(admin)).toHaveLength(4);
  });
});

describe("a team's own words", () => {
  const SPLIT = `Convert euros into dollars ${MARKER}`;

  beforeAll(async () => {
    const money = { description: "Converts euros into dollars." };
    await skill("ant_money", "ants", { ...money, trigger: { examples: [`${SPLIT} please`] } });
    await skill("bee_money", "bees", money);
    await skill("ant_fails", "ants", {
      result: undefined,
      input_schema: { type: "object", properties: {}, additionalProperties: false },
      steps: [
        { id: `${MARKER}_step`, action: "assert", params: { that: false, message: `No ${MARKER} here` } },
      ],
    });
    const hour = startOfHour(server.services.now()).getTime();
    const earlier = Array.from({ length: 30 }, () => recordAt(hour - 30 * HOUR_MS, { skill: "ant_fails" }));
    await writeCalls(server.services.pool, earlier);
    for (let times = 0; times < 6; times++) await beeBot.call("ant_fails");
    await antBot.call("ant_fails", { [MARKER]: 1 });

    const talker = antBot.with({ "x-conversation-id": randomUUID(), "x-user-id": `${MARKER}_user` });
    await search(talker, `Change euros to dollars in ${MARKER} today`);
    await talker.call("bee_money");
    await search(antBot, SPLIT);
    await search(antBot, `Renew my parking permit ${MARKER}`);
    await search(beeBot, "Renew my parking permit");
  });

  test.each([
    "/stats/overview",
    "/stats/overview?team=ants",
    "/stats/errors",
    "/stats/errors?team=ants",
    "/stats/errors?skill=ANT_FAILS",
    "/stats/errors?agent=bee_bot",
    "/stats/usage?by=user",
    "/skills/ant_fails/activity",
    "/demand",
    "/demand?team=ants",
    "/demand?agent=ant_bot",
    "/overlap",
    "/overlap?pair=ant_money,bee_money",
  ])("%s quotes them to its members alone", async (path) => {
    await eventually(async () => expect(JSON.stringify(await get(ant, path))).toContain(MARKER));
    expect(JSON.stringify(await get(bee, path))).not.toContain(MARKER);
  });

  test("others still get the counts", async () => {
    expect(await get(bee, "/skills/ant_fails/activity")).toMatchObject({
      calls: { total: { calls: 37, failures: 7 } },
      withheld: expect.stringContaining('"ants"'),
    });
    const { worse_skills } = (await get(bee, "/stats/overview")).attention;
    expect(worse_skills).toMatchObject([{ name: "ant_fails", failures: 7, cause: null }]);
    const [[seen], [own]] = [
      (await get(bee, "/overlap?team=bees")).items,
      (await get(ant, "/overlap")).items,
    ];
    expect(seen).toEqual({ ...own, sample: null });
    expect((await get(bee, "/overlap?team=default")).items).toEqual([]);
  });

  test("quality counts another team's requests without quoting them, and keeps its fixes", async () => {
    const evidence = async (who) => (await get(who, "/skills/bee_money/quality")).quality.trigger.evidence;
    await eventually(async () => expect(JSON.stringify(await evidence(both))).toContain(MARKER));
    expect(await evidence(bee)).toMatchObject({ phrasings: [], withheld: 1 });
    expect((await ant("GET", "/skills/bee_money/quality")).status).toBe(403);
    expect((await get(bee, "/quality?q=bee_money")).items[0].next_fix).not.toBeNull();
    expect((await get(ant, "/quality?q=bee_money")).items).toMatchObject([{ team: "bees", next_fix: null }]);
  });

  test("a preview masks the requests of other teams", async () => {
    const preview = async (who) =>
      (await who("POST", "/zombies/archive/preview", { body: { skills: ["bee_money"] } })).body.routing;
    const [whole, masked] = [await preview(both), await preview(bee)];
    expect(JSON.stringify(whole)).toContain(MARKER);
    expect(JSON.stringify(masked)).not.toContain(MARKER);
    expect(masked.changed).toBe(whole.changed);
  });

  test("demand is grouped, dismissed and drafted within a team", async () => {
    const { items } = await get(both, "/demand");
    const [ants, bees] = ["ants", "bees"].map((team) => items.find((group) => group.team === team));
    expect([ants.agents, bees.agents]).toEqual([["ant_bot"], ["bee_bot"]]);
    expect(await get(bee, `/demand?group=${ants.id}`)).toMatchObject({
      opened: null,
      evidence: { searches: 1 },
    });
    expect((await get(both, "/demand?team=bees")).items).toEqual([bees]);

    expect((await bee("POST", "/demand/drafts", { body: { requests: [bees.id, ants.id] } })).status).toBe(
      403,
    );
    for (const method of ["PUT", "DELETE"])
      expect((await bee(method, `/demand/${ants.id}/dismissal`)).status).toBe(403);
    expect((await bee("PUT", `/demand/${bees.id}/dismissal`)).status).toBe(200);
    expect((await get(ant, "/demand")).items).toEqual([ants]);
  });

  test("a grouping that was made before an agent moved is split at once", async () => {
    await change("/agents/ant_bot", { team: "bees" });
    expect((await get(bee, "/demand?show=dismissed")).items).toMatchObject([{ searches: 2 }]);
    await change("/agents/ant_bot", { team: "ants" });
    expect(JSON.stringify((await bee("GET", "/demand?show=dismissed")).body)).not.toContain(MARKER);
  });
});

describe("zombies", () => {
  const decide = (who, action, body) => who("POST", `/zombies/${action}`, { body });
  const merge = (name, into) => ({ merges: [{ name, into }] });
  const codes = ({ body }) => body.blockers.map(({ code }) => code);

  beforeAll(async () => {
    await skill("ant_old", "ants", { trigger: { examples: ["Dig a tunnel"] } });
    await skill("bee_old", "bees", { trigger: { examples: ["Build a comb"] } });
    await skill("bee_new", "bees");
    server.advanceClock(8 * DAY_MS);
  });

  test("are listed for all, and decided by their team, whose notes are its own", async () => {
    expect(await names(bee, "/zombies?team=ants&q=_old")).toEqual(["ant_old"]);
    const queue = await get(bee, "/zombies?team=ants");
    expect(queue.counts.review).toBe(queue.total);
    const { new_zombies } = (await get(bee, "/stats/overview?team=ants")).attention;
    expect(new_zombies.total).toBe(queue.items.filter(({ is_new }) => is_new).length);

    const skills = ["bee_old", "ant_old"];
    const until = new Date(server.services.now().getTime() + DAY_MS).toISOString();
    expect((await decide(bee, "keep", { skills, until })).status).toBe(403);
    for (const action of ["archive", "archive/preview"])
      expect((await decide(bee, action, { skills })).status).toBe(403);

    const kept = await decide(ant, "keep", { skills: ["ant_old"], until, note: MARKER });
    const ids = kept.body.decisions.map(({ id }) => id);
    expect((await get(both, "/zombies/decisions?team=ants")).items).toMatchObject([{ note: MARKER }]);
    expect((await get(both, "/zombies/decisions?team=bees")).items).toEqual([]);
    expect((await get(bee, "/zombies/decisions")).items).toEqual([]);
    for (const action of ["undo", "undo/preview"])
      expect((await decide(bee, action, { ids })).status).toBe(403);
    expect((await decide(ant, "undo", { ids })).status).toBe(200);
  });

  test("a merge across teams, and its undoing, take a member of both and a shared target", async () => {
    const across = merge("ant_old", "bee_new");
    expect(codes(await decide(both, "merge/preview", across))).toEqual(["team.not_shared"]);
    await change("/skills/bee_new/access", { shared_with: ["ants"] });
    for (const who of [ant, bee]) {
      for (const action of ["merge", "merge/preview"])
        expect((await decide(who, action, across)).status).toBe(403);
    }
    const ids = (await decide(both, "merge", across)).body.decisions.map(({ id }) => id);
    for (const who of [ant, bee]) expect((await decide(who, "undo", { ids })).status).toBe(403);
    expect((await decide(both, "undo", { ids })).status).toBe(200);
  });

  test("neither publishes for a team that requires review, until the triggers have been through one", async () => {
    const within = merge("bee_old", "bee_new");
    const review = (requires_review) => change("/teams/bees", { requires_review });
    await review(true);
    expect(codes(await decide(bee, "merge/preview", within))).toEqual(["review.no_redirect"]);
    expect(codes(await decide(admin, "merge/preview", within))).toEqual(["decision.needs_review"]);
    expect((await decide(admin, "merge", within)).status).toBe(409);

    await review(false);
    const ids = (await decide(bee, "merge", within)).body.decisions.map(({ id }) => id);
    await review(true);
    expect(codes(await decide(bee, "undo/preview", { ids }))).toEqual(["decision.needs_review"]);

    await review(false);
    await skill("bee_new", "bees", { description: "Without the moved triggers." });
    await review(true);
    expect((await decide(bee, "undo", { ids })).status).toBe(200);
  });
});
