import pg from "pg";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { testEnvironment } from "@/test/platform";
import { apiAt, publishOn, startReplica } from "@/test/replica";
import { startRoundRobin } from "@/test/round-robin";
import { shopStep } from "@/test/skill-lab";
import { startUpstream } from "@/test/upstream";

const PATIENCE = { timeout: 30_000, interval: 100 };

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, at) => work(at)));

describe.skipIf(!process.env.TEST_DATABASE_URL)(
  "three replicas on one Postgres, behind a round-robin proxy",
  () => {
    const lab = { held: [] };

    beforeAll(async () => {
      lab.environment = await testEnvironment();
      const env = {
        ...lab.environment.env,
        SKILLYARD_ADMIN_EMAIL: "a@example.com",
        SKILLYARD_ADMIN_PASSWORD: "a long password",
      };
      lab.replicas = await times(3, () => startReplica(env));
      lab.proxy = await startRoundRobin(lab.replicas.map(({ url }) => url));
      lab.upstream = await startUpstream(({ url }) =>
        url === "/slow" ? new Promise((resolve) => lab.held.push(resolve)) : { url },
      );
      lab.admin = apiAt(lab.proxy.url);
      await lab.admin("PUT", "/connections/shop", { type: "http", base_url: lab.upstream.url });
      for (const { admin } of lab.replicas)
        await vi.waitUntil(async () => (await admin("GET", "/connections/shop")).status === 200, PATIENCE);
    });

    afterAll(async () => {
      lab.proxy?.close();
      await Promise.all([lab.upstream?.close(), ...(lab.replicas ?? []).map(({ stop }) => stop())]);
      await lab.environment?.cleanUp();
    });

    const everywhere = (ask, expected) =>
      Promise.all(
        lab.replicas.map((replica) => expect.poll(() => ask(replica), PATIENCE).toMatchObject(expected)),
      );
    const callOn = (url, key, name, input, headers) =>
      apiAt(url, key)("POST", `/skills/${name}/call`, { input }, headers);

    /** An agent with one skill of the same name, known to every replica. */
    async function agentWith(name, skill, agent = {}) {
      const { key } = (await lab.admin("POST", "/agents", { name, ...agent })).body;
      expect((await publishOn(lab.admin, name, skill)).status).toBeLessThan(300);
      await everywhere(({ url }) => apiAt(url, key)("GET", `/tools/${name}`), { status: 200 });
      return { key, call: (input, headers) => callOn(lab.proxy.url, key, name, input, headers) };
    }

    test("starting together applies each migration once, and makes one admin", async () => {
      const client = new pg.Client(lab.environment.env.DATABASE_URL);
      await client.connect();
      const { rows } = await client
        .query("SELECT count(*) FROM _prisma_migrations GROUP BY migration_name")
        .finally(() => client.end());
      expect(new Set(rows.map(({ count }) => count))).toEqual(new Set(["1"]));
      expect((await lab.admin("GET", "/users")).body.items).toHaveLength(1);
    });

    test("an edit, a disabled skill and a revoked key reach them all", async () => {
      const { key } = await agentWith("edited", { result: 1 });
      const call = ({ url }) => callOn(url, key, "edited");
      await publishOn(lab.admin, "edited", { result: 2 });
      await everywhere(call, { body: { output: 2 } });
      await lab.admin("PUT", "/skills/edited/state", { state: "disabled" });
      await everywhere(call, { status: 404 });
      const [{ id }] = (await lab.admin("GET", "/agents/edited")).body.keys;
      await lab.admin("DELETE", `/agents/edited/keys/${id}`);
      await everywhere(call, { status: 401 });
    });

    test("one idempotency key makes one write", async () => {
      const { call } = await agentWith("pay", { approval: "none", steps: [shopStep("pay", "POST /pay")] });
      const answers = await times(12, () => call({}, { "idempotency-key": "once" }));
      const repeats = await times(3, () => call({}, { "idempotency-key": "once" }));
      expect(lab.upstream.to("/pay")).toHaveLength(1);
      const answered = [...answers.filter(({ status }) => status !== 409), ...repeats];
      expect(new Set(answered.map(({ status, body }) => `${status} ${body.call_id}`)).size).toBe(1);
    });

    test("of many decisions on one approval, one counts", async () => {
      const { call } = await agentWith("erase", { steps: [shopStep("erase", "DELETE /erase")] });
      const { call_id } = (await call()).body;
      const decisions = await times(6, () =>
        lab.admin("POST", `/approvals/${call_id}`, { decision: "approve" }),
      );
      expect(decisions.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409, 409]);
      expect(lab.upstream.to("/erase")).toHaveLength(1);
    });

    test("a rate limit is for all of them together", async () => {
      const { call } = await agentWith("limited", { result: 1 }, { rate_limit_per_minute: 5 });
      const statuses = (await times(15, () => call())).map(({ status }) => status);
      expect(statuses.sort()).toEqual([...Array(5).fill(200), ...Array(10).fill(429)]);
    });

    test("a conversation's memory follows it from one to the next", async () => {
      const code =
        "export async function run(_input, ctx) { const n = ((await ctx.recall('n')) ?? 0) + 1; await ctx.remember('n', n); return n; }";
      const { call } = await agentWith("rollup", { files: { "main.ts": code } });
      for (const n of [1, 2, 3, 4])
        expect((await call({}, { "x-conversation-id": "one" })).body.output).toBe(n);
    });

    test("each counts every call exactly once", async () => {
      const { call } = await agentWith("counted", {
        input_schema: { n: { type: "integer", required: true } },
        result: 1,
      });
      await times(90, (n) => call(n % 3 === 0 ? {} : { n }));
      const statsOn = async ({ admin }) =>
        (await admin("GET", "/stats/skills")).body.items.find(({ name }) => name === "counted");
      await everywhere(statsOn, { calls: 90, failures: 30 });
    });

    test("the gate counts each input once, and rejects a version that fails", async () => {
      const steps = [shopStep("get", "GET /gate/{{ input.n }}")];
      const { call } = await agentWith("gated", { steps, result: "{{ steps.get.body }}" });
      const failing = [
        ...steps,
        { id: "check", action: "assert", params: { that: "false", message: "No." } },
      ];
      await lab.admin("PUT", "/skills/gated?channel=staging", {
        description: "A skill under test.",
        steps: failing,
      });
      await lab.admin("PUT", "/skills/gated/rollout", { mode: "shadow", share: 1, min_hours: 0, auto: true });
      const rollout = async () => (await lab.admin("GET", "/skills/gated/rollout")).body;
      const afterCalling = (inputs) => async () => {
        await times(6, (at) => call({ n: inputs(at) }));
        return rollout();
      };
      await expect
        .poll(
          afterCalling((at) => at % 2),
          { ...PATIENCE, interval: 500 },
        )
        .toMatchObject({ pairs: 2, losses: 2 });
      let next = 2;
      await expect
        .poll(
          afterCalling(() => next++),
          { ...PATIENCE, interval: 500 },
        )
        .toMatchObject({ state: "rejected" });
      await everywhere(({ admin }) => admin("GET", "/skills/gated"), {
        body: { channels: { stable: "1.0.0" } },
      });
    }, 120_000);

    test("SIGTERM lets a call under way finish, while the others take the new ones", async () => {
      const { key } = await agentWith("slow", { steps: [shopStep("wait", "GET /slow")] });
      const [leaving] = lab.replicas;
      const underWay = callOn(leaving.url, key, "slow");
      await expect.poll(() => lab.held, PATIENCE).toHaveLength(1);
      const exit = leaving.stop("SIGTERM");
      await expect.poll(() => fetch(leaving.url).catch(() => "closed"), PATIENCE).toBe("closed");
      expect((await times(6, () => lab.admin("GET", "/health"))).map(({ status }) => status)).toEqual(
        Array(6).fill(200),
      );
      lab.held[0]({ late: true });
      const { body } = await underWay;
      expect([body.status, (await exit).code]).toEqual(["succeeded", 0]);
      expect((await lab.admin("GET", `/calls/${body.call_id}`)).body.status).toBe("succeeded");
    });
  },
);
