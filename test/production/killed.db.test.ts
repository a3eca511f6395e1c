import { expect, onTestFinished, test } from "vitest";
import { startServer } from "@/lib/cli/start-server";
import { loadConfig } from "@/lib/platform/config";
import { endOverdueCalls } from "@/lib/runtime/housekeeping";
import { testEnvironment } from "@/test/platform";
import { apiAt, publishOn, startReplica } from "@/test/replica";
import { shopStep } from "@/test/skill-lab";
import { startUpstream } from "@/test/upstream";

const PATIENCE = { timeout: 60_000 };

test("killed under load, it keeps every call that it answered, and never runs a cut-off write again", async () => {
  const environment = await testEnvironment();
  onTestFinished(environment.cleanUp);
  const env = {
    ...environment.env,
    SKILLYARD_SECRET: "the-same-secret-after-the-crash",
    SKILLYARD_LOG_LEVEL: "debug",
  };
  const upstream = await startUpstream(({ url }) => (url === "/pay" ? undefined : {}));
  onTestFinished(upstream.close);
  const first = await startReplica(env);
  onTestFinished(() => first.stop("SIGKILL"));
  await first.admin("PUT", "/connections/shop", { type: "http", base_url: upstream.url });
  await publishOn(first.admin, "read", { steps: [shopStep("get", "GET /orders")] });
  await publishOn(first.admin, "pay", { approval: "none", steps: [shopStep("pay", "POST /pay")] });
  const { key } = (await first.admin("POST", "/agents", { name: "busy" })).body;
  const pay = (url) => apiAt(url, key)("POST", "/skills/pay/call", {}, { "idempotency-key": "once" });

  const answered = [];
  const keepCalling = async () => {
    for (;;) answered.push((await apiAt(first.url, key)("POST", "/skills/read/call", {})).body.call_id);
  };
  const load = Promise.allSettled([pay(first.url), ...Array.from({ length: 16 }, keepCalling)]);
  await expect.poll(() => answered.length > 200 && upstream.to("/pay").length, PATIENCE).toBe(1);
  const embedded = /"database_pid":(\d+)/.exec(first.stdout())?.[1];
  const exit = first.stop("SIGKILL");
  if (embedded) process.kill(Number(embedded), "SIGKILL");
  await Promise.all([exit, load]);

  const aMinuteOn = () => new Date(Date.now() + 60_000);
  const second = await startServer(loadConfig({ ...env, SKILLYARD_LOG_LEVEL: "silent" }), {
    console: "none",
    now: aMinuteOn,
  });
  onTestFinished(second.close);
  const ids = answered.filter(Boolean);
  expect(await second.services.db.call.count({ where: { id: { in: ids }, status: "succeeded" } })).toBe(
    ids.length,
  );
  await endOverdueCalls(second.services);
  expect((await pay(second.url)).body).toMatchObject({
    status: "failed",
    error: { message: expect.stringContaining("Outcome unknown") },
  });
  expect(upstream.to("/pay")).toHaveLength(1);
}, 180_000);
