import { shopStep } from "@/test/skill-lab";

export const SECRET = "the-secret-of-the-stored-data";
export const KEY = "shop-key-0123456789";
export const ADMIN = {
  SKILLYARD_ADMIN_EMAIL: "admin@example.com",
  SKILLYARD_ADMIN_PASSWORD: "a long password",
};

/** Stores a little of everything, and gives what is needed to find it again. */
export async function fill(server, shopUrl) {
  const agent = await server.agent("support", { roles: ["manager"] });
  await server.connect("shop", { type: "http", base_url: shopUrl, headers: { "x-key": KEY } });
  await server.connect("mail", { type: "email", transport: "outbox", from: "bot@example.com" });
  await server.publish({ name: "greet", result: "old" });
  await server.publish({
    name: "greet",
    description: "问候 «café»",
    result: "Hello, {{ input.name }}",
    files: { "a.png": { base64: "AAEC" } },
  });
  await server.admin("PUT", "/skills/greet?channel=staging", {
    body: { description: "Staged.", result: "new" },
  });
  await server.admin("PUT", "/skills/greet/rollout", { body: { mode: "shadow", share: 1 } });
  await server.publish({ name: "erase", steps: [shopStep("erase", "DELETE /orders")] });
  const params = { to: "a@example.com", subject: "Ready", text: "Collect it." };
  await server.publish({
    name: "notify",
    approval: "none",
    steps: [{ id: 1, action: "email", connection: "mail", params }],
  });
  await agent.request("POST", "/search", { body: { query: "greet someone" } });
  return {
    at: new Date().toISOString(),
    key: agent.key,
    greeted: (await agent.call("greet", { name: "A\0\n\u2028😀" })).call_id,
    waiting: (await agent.call("erase")).call_id,
    notified: (await agent.with({ "idempotency-key": "once" }).call("notify")).call_id,
    artifact: (await agent.request("POST", "/artifacts?filename=a.txt", { body: "Some words." })).body.id,
  };
}
