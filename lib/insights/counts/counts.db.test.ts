import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { forgetRollups } from "@/lib/calls/rollups/forget-rollups";
import { MAX_KEYS_AN_HOUR } from "@/lib/calls/rollups/limit-keys";
import { writeCalls } from "@/lib/calls/write-calls";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { deleteOldPayloads } from "@/lib/retention/delete-old-payloads";
import { recordAt } from "@/test/call-records";
import { startTestServer } from "@/test/server";
import { shopStep, skillLab } from "@/test/skill-lab";
import { countsBySkill } from "./counts-by-skill";
import { errorCauses } from "./error-causes";
import { figuresByAgent } from "./figures-by-agent";
import { figuresOverTime } from "./figures-over-time";
import { lastCalls } from "./last-calls";
import { stepFigures } from "./step-figures";
import { wrongArguments } from "./wrong-arguments";

let flakyRequests = 0;
const lab = skillLab(({ url }, response) => {
  if (url === "/ok" || (url === "/flaky" && ++flakyRequests % 2 === 0)) return {};
  response.writeHead(503).end();
});

const thisHour = () => Math.floor(lab.server.services.now().getTime() / HOUR_MS) * HOUR_MS;
const slotOf = (from, to) => ({ from: new Date(from), to: new Date(to) });
const lately = () => slotOf(thisHour() - HOUR_MS, thisHour() + HOUR_MS);

describe("what traces add", () => {
  test("steps are counted by how they really ended", async () => {
    await lab.server.publish({
      name: "endings",
      steps: [
        shopStep("plain", "GET /ok"),
        shopStep("second_try", "GET /flaky", {
          retry: { attempts: 2, backoff_ms: 1 },
          depends_on: ["plain"],
        }),
        shopStep("spare", "GET /down", { fallback: "none", depends_on: ["second_try"] }),
        shopStep("extra", "GET /down", { optional: true, depends_on: ["spare"] }),
        {
          id: "check",
          action: "assert",
          params: { that: "{{ input.n > 1 }}", message: "No order {{ input.n }}." },
          depends_on: ["extra"],
        },
      ],
    });
    for (const n of [0, 1, 2]) {
      await lab.agent.call("endings", { n });
      await lab.server.connect("shop", { type: "http", base_url: lab.upstream.url });
    }
    await lab.agent.call("endings", { n: 2 }, { dry_run: true });

    const steps = await stepFigures(lab.server.services, { skill: "endings" }, lately());
    const ended = steps.map(({ step, endings }) => [
      step,
      Object.entries(endings)
        .filter(([, runs]) => runs)
        .join(" "),
    ]);
    expect(Object.fromEntries(ended)).toEqual({
      plain: "succeeded,3",
      second_try: "retried,3",
      spare: "fell_back,3",
      extra: "tolerated,3",
      check: "succeeded,1 refused,2",
    });
    const [cause, ...others] = await errorCauses(lab.server.services, { skill: "endings" }, lately(), 10);
    expect(others).toEqual([]);
    expect(cause).toMatchObject({ kind: "business", step: "check", message: "No order ….", calls: 2 });
    expect((await lab.server.logged({ call_id: cause.sample_call_id })).error.message).toBe("No order 1.");
  });

  test("refused and repaired arguments are counted once a call, with no value kept", async () => {
    const properties = {
      ids: { type: "array", items: { type: "integer" } },
      size: { enum: ["small", "large"] },
    };
    await lab.server.publish({ name: "picky", result: "x", input_schema: { type: "object", properties } });
    await lab.agent.call("picky", { ids: ["1", "2"] });
    await lab.agent.call("picky", { size: "gigantic" });
    await lab.agent.call("picky", { size: "enormous" });

    const wrong = await wrongArguments(lab.server.services, { skill: "picky" }, lately());
    expect(wrong).toMatchObject([
      { path: "size", outcome: "refused", calls: 2 },
      { path: "ids[]", outcome: "repaired", calls: 1, problem: "Read the text as a number." },
    ]);
    expect(JSON.stringify(wrong)).not.toMatch(/gigantic|enormous/);
  });

  test("a wrong argument keeps the schema's bound, and no key of a sensitive field", async () => {
    const numbers = { type: "object", additionalProperties: { type: "number" } };
    const properties = {
      pay: { ...numbers, "x-sensitive": true },
      hours: numbers,
      n: { type: "integer", maximum: 50 },
    };
    await lab.server.publish({ name: "keyed", result: "x", input_schema: { type: "object", properties } });
    await lab.agent.call("keyed", { pay: { jane: "9" }, hours: { "jane@example.com": "8" } });
    await lab.agent.call("keyed", { n: 51 });

    const wrong = await wrongArguments(lab.server.services, { skill: "keyed" }, lately());
    expect(wrong.map(({ path }) => path).sort()).toEqual(["hours.[masked]", "n", "pay.[masked]"]);
    expect(wrong.find(({ path }) => path === "n").problem).toContain("50");
  });

  test("a cause loses its message with its payloads, and keeps its count", async () => {
    const { services } = lab.server;
    const old = thisHour() - 40 * DAY_MS;
    const failed = (message) =>
      recordAt(old, { skill: "aged", errorKind: "business", findings: { cause: ["s", message] } });
    await writeCalls(services.pool, [failed("Jane is in arrears."), failed("Joe has left.")]);
    await lastCalls(services);
    await deleteOldPayloads(services);

    expect(await services.db.rollup.count({ where: { key: { contains: "Jane" } } })).toBe(0);
    expect(
      await errorCauses(services, { skill: "aged" }, slotOf(old - 10 * DAY_MS, old + 10 * DAY_MS), 5),
    ).toMatchObject([
      { step: "s", calls: 2, message: "Its message is no longer kept.", sample_call_id: null },
    ]);
  });

  test("a skill's causes beyond the hour's limit are counted together", async () => {
    const now = lab.server.services.now().getTime();
    const failed = (n) =>
      recordAt(now, { skill: "chatty", errorKind: "business", findings: { cause: ["s", `m${n}`] } });
    for (const first of [0, 40]) {
      await writeCalls(
        lab.server.services.pool,
        Array.from({ length: 40 }, (_, n) => failed(first + n)),
      );
      await lastCalls(lab.server.services);
    }
    const causes = await errorCauses(lab.server.services, { skill: "chatty" }, lately(), 100);
    expect(causes).toHaveLength(MAX_KEYS_AN_HOUR + 1);
    expect(causes[0]).toMatchObject({ message: "Other messages.", calls: 80 - MAX_KEYS_AN_HOUR });
  });
});

describe("against the raw calls", () => {
  const tags = { red: ["warm"], orange: ["warm", "fruit"], blue: [] };
  const drawn = fc.record({
    skill: fc.constantFrom(...Object.keys(tags)),
    agent: fc.constantFrom("ant", "bee"),
    errorKind: fc.constantFrom(null, null, "upstream", "timeout"),
    durationMs: fc.integer({ min: 1, max: 9_000 }),
    share: fc.noBias(fc.integer({ min: 0, max: 9_999 })),
  });
  let began: number;
  let seed = 0;

  function draw(count, spanMs) {
    const now = lab.server.services.now().getTime();
    return fc
      .sample(drawn, { seed: ++seed, numRuns: count })
      .map(({ share, ...fields }) => recordAt(now - Math.floor((share / 10_000) * spanMs), fields));
  }

  async function expectAgreement(services = lab.server.services) {
    const all = await services.db.call.findMany({ where: { origin: "live" } });
    const end = thisHour() + HOUR_MS;
    const edges = [
      began - 21 * DAY_MS,
      began - 9 * DAY_MS - 5 * HOUR_MS,
      began - HOUR_MS,
      end - 3 * HOUR_MS,
      end,
    ];
    const slots = edges.slice(1).map((to, at) => slotOf(edges[at], to));
    const filters = [{}, { agent: "ant" }, { tag: "warm" }, { tag: "fruit", agent: "bee" }, { skill: "red" }];
    for (const filter of filters) {
      const { series } = await figuresOverTime(services, filter, slots);
      for (const [at, slot] of slots.entries()) {
        const raw = all.filter(
          ({ skill, agent, startedAt }) =>
            startedAt >= slot.from &&
            startedAt < slot.to &&
            agent === (filter.agent ?? agent) &&
            skill === (filter.skill ?? skill) &&
            (!filter.tag || tags[skill]?.includes(filter.tag)),
        );
        const failed = raw.filter(({ errorKind }) => errorKind);
        expect(series[at]).toMatchObject({ calls: raw.length, failures: failed.length });
        expect(series[at].failures_by_kind.timeout ?? 0).toBe(
          failed.filter(({ errorKind }) => errorKind === "timeout").length,
        );
        const p95 = raw.map(({ durationMs }) => durationMs).sort((a, b) => a - b)[
          Math.ceil(raw.length * 0.95) - 1
        ];
        if (raw.length > 0) expect(Math.abs(series[at].p95_ms / p95 - 1)).toBeLessThan(0.05);
        const bySkill = await countsBySkill(services, filter, slot);
        expect(bySkill.get("red")?.calls ?? 0).toBe(raw.filter(({ skill }) => skill === "red").length);
        const causes = await errorCauses(services, filter, slot, 500);
        expect(causes.reduce((sum, { calls }) => sum + calls, 0)).toBe(failed.length);
      }
    }
    const red = all.filter(({ skill }) => skill === "red");
    const callers = await figuresByAgent(services, "red", slotOf(edges[0], end));
    expect(callers.get("bee")?.calls ?? 0).toBe(red.filter(({ agent }) => agent === "bee").length);
    expect((await lastCalls(services, ["red"])).get("red").getTime()).toBe(
      Math.max(...red.map(({ startedAt }) => startedAt.getTime())),
    );
  }

  beforeAll(async () => {
    for (const name of Object.keys(tags)) await lab.server.publish({ name, result: "x", tags: tags[name] });
    began = thisHour();
  });

  test("as days pass, with calls that end late and calls that are written twice", async () => {
    const { pool } = lab.server.services;
    await writeCalls(pool, draw(150, 20 * DAY_MS));
    for (const hours of [5, 30, 200]) {
      lab.server.advanceClock(hours * HOUR_MS);
      const records = [...draw(60, hours * HOUR_MS), ...draw(20, 20 * DAY_MS), ...draw(10, HOUR_MS)];
      await writeCalls(pool, records);
      await lastCalls(lab.server.services);
      await writeCalls(pool, records);
    }
    await expectAgreement();
  });

  test("after a skill's tags change", async () => {
    Object.assign(tags, { red: ["fruit"], blue: ["warm"] });
    for (const name of ["red", "blue"]) await lab.server.publish({ name, result: "x", tags: tags[name] });
    await writeCalls(lab.server.services.pool, draw(30, DAY_MS));
    await expectAgreement();
  });

  test.skipIf(!process.env.TEST_DATABASE_URL)("while two replicas write and count at once", async () => {
    const other = await startTestServer({
      DATABASE_URL: lab.server.config.databaseUrl,
      SKILLYARD_DATA_DIR: lab.server.config.dataDir,
    });
    onTestFinished(other.close);
    const work = async ({ services }) => {
      for (let round = 0; round < 10; round++) {
        await Promise.all(draw(20, 2 * DAY_MS).map((record) => services.callLog.record(record)));
        await lastCalls(services);
      }
    };
    await Promise.all([lab.server, other, lab.server, other].map(work));
    await expectAgreement(other.services);
  });

  test("after one agent's calls are forgotten", async () => {
    const { services } = lab.server;
    await services.db.call.deleteMany({ where: { agent: "bee" } });
    await forgetRollups(services, { agents: ["bee"] });
    await expectAgreement();
  });
});
