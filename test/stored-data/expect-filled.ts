import { expect, onTestFinished } from "vitest";
import { verifyPassword } from "@/lib/access/users/passwords";
import { startServer } from "@/lib/cli/start-server";
import { loadConfig } from "@/lib/platform/config";
import { apiAt } from "@/test/replica";
import { ADMIN_TOKEN } from "@/test/server";
import { startUpstream } from "@/test/upstream";
import { ADMIN, KEY } from "./fill";

/** Starts Skillyard on what `fill` stored, a minute later, and checks that all of it opens and works. */
export async function expectFilled(
  env,
  { at, key, greeted, waiting, notified, artifact },
  { isWaitOver = false } = {},
) {
  const shift = Date.parse(at) + 60_000 - Date.now();
  const config = loadConfig({ ...env, SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN });
  const server = await startServer(config, { console: "none", now: () => new Date(Date.now() + shift) });
  const upstream = await startUpstream();
  onTestFinished(upstream.close);
  const [admin, agent] = [apiAt(server.url), apiAt(server.url, key)];
  const get = async (path) => (await admin("GET", path)).body;
  try {
    expect(await get("/skills/greet")).toMatchObject({
      description: "问候 «café»",
      files: { "a.png": { base64: "AAEC" } },
      channels: { stable: "1.0.1", staging: "1.0.2" },
    });
    expect((await get("/skills/greet?version=1.0.0")).result).toBe("old");
    expect((await get("/skills/greet/rollout")).state).toMatch(/collecting|needs_review/);
    expect((await get(`/calls/${greeted}`)).output).toBe("Hello, A\0\n\u2028😀");
    expect((await agent("POST", "/skills/greet/call", { input: { name: "B" } })).body.output).toBe(
      "Hello, B",
    );
    expect((await get("/stats/skills")).items.find(({ name }) => name === "greet").calls).toBe(2);
    expect(
      await verifyPassword(
        ADMIN.SKILLYARD_ADMIN_PASSWORD,
        (await server.services.db.user.findFirst()).passwordHash,
      ),
    ).toBe(true);

    expect((await agent("POST", "/skills/notify/call", {}, { "idempotency-key": "once" })).body.call_id).toBe(
      notified,
    );
    const { items } = await get("/outbox");
    expect([items.length, (await get(`/outbox/${items[0].id}`)).text]).toEqual([1, "Collect it."]);
    expect(
      JSON.stringify(
        (await agent("POST", "/skills/read_artifact/call", { input: { artifact_id: artifact } })).body,
      ),
    ).toContain("Some words.");

    expect(server.services.connections.find("shop").open.settings.headers).toEqual({ "x-key": KEY });
    await admin("PUT", "/connections/shop", { type: "http", base_url: upstream.url });
    const approved = await admin("POST", `/approvals/${waiting}`, { decision: "approve" });
    expect(approved.body.status).toBe(isWaitOver ? 409 : "succeeded");
  } finally {
    await server.close();
  }
}
