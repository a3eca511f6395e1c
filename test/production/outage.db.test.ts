import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { testEnvironment } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { shopStep } from "@/test/skill-lab";
import { startLink } from "@/test/tcp-link";
import { startUpstream } from "@/test/upstream";

const PATIENCE = { timeout: 30_000, interval: 100 };

describe.skipIf(!process.env.TEST_DATABASE_URL)("when Postgres goes away", () => {
  const lab = {};

  beforeAll(async () => {
    lab.environment = await testEnvironment();
    lab.link = await startLink(lab.environment.env.DATABASE_URL);
    lab.upstream = await startUpstream(({ url }) => {
      if (url === "/cutting") lab.link.cut();
      return { done: true };
    });
    lab.server = await startTestServer({ DATABASE_URL: lab.link.url });
    lab.agent = await lab.server.agent("steady");
    await lab.server.connect("shop", { type: "http", base_url: lab.upstream.url });
    await lab.server.publish({ name: "read", result: 1 });
    for (const name of ["pay", "cutting"])
      await lab.server.publish({ name, approval: "none", steps: [shopStep("pay", `POST /${name}`)] });
  });

  afterAll(async () => {
    await Promise.all([lab.server?.close(), lab.upstream?.close()]);
    lab.link?.close();
    await lab.environment?.cleanUp();
  });

  const call = (name, headers) => lab.agent.request("POST", `/skills/${name}/call`, { body: {}, headers });
  const health = async () => (await lab.server.admin("GET", "/health")).status;

  async function mend() {
    lab.link.mend();
    await expect.poll(async () => (await call("read")).body.status, PATIENCE).toBe("succeeded");
  }

  test.each(["cut", "freeze"])(
    "after a %s, requests get 503 and no write runs, until it is back",
    async (fault) => {
      const body = { messages: [{ role: "user", content: "Pay" }] };
      const ask = () => lab.agent.request("POST", "/chat/completions", { body });
      lab.link[fault]();
      const answers = await Promise.all([
        call("read"),
        call("pay"),
        call("pay", { "idempotency-key": fault, "x-conversation-id": fault }),
        lab.server.admin("GET", "/skills"),
        lab.server.admin("POST", "/agents", { body: { name: "late" } }),
        ask(),
      ]);
      expect(answers.map(({ status, headers }) => [status, headers.get("retry-after")])).toEqual(
        Array(6).fill([503, "1"]),
      );
      await expect.poll(health, PATIENCE).toBe(503);
      const chat = await ask();
      expect([chat.status, chat.headers.get("x-should-retry")]).toEqual([503, "false"]);
      // A request fails at once, and the watch takes two looks.
      const metrics = async () => (await lab.server.services.telemetry.metrics.scrape()).text;
      await expect.poll(metrics, PATIENCE).toContain("skillyard_database_up 0");
      await mend();
      expect([await health(), lab.upstream.to("/pay")]).toEqual([200, []]);
      await lab.server.publish({ name: `after_${fault}`, result: 2 });
      expect((await call(`after_${fault}`)).body.output).toBe(2);
    },
  );

  test("a write that ran meanwhile says so, and its outcome is recorded afterwards", async () => {
    const { status, headers, body } = await call("cutting");
    expect([status, headers.get("retry-after"), body.detail]).toEqual([
      503,
      null,
      expect.stringContaining("Do not repeat it"),
    ]);
    await mend();
    const [call_id] = /[0-9a-f-]{36}/.exec(body.detail);
    await expect.poll(async () => (await lab.server.logged({ call_id })).status, PATIENCE).toBe("succeeded");
    expect(lab.upstream.to("/cutting")).toHaveLength(1);
  });

  test("a batch that was cut off says that some of it may have run", async () => {
    const tool_calls = ["read", "cutting"].map((name) => ({
      id: name,
      type: "function",
      function: { name, arguments: "{}" },
    }));
    const { status, body } = await lab.agent.request("POST", "/tool-calls", { body: { tool_calls } });
    expect([status, body.detail]).toEqual([503, expect.stringContaining("may have run")]);
    await mend();
  });
});
