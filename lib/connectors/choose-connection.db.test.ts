import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "@/test/server";

test("an agent's error names no connection or skill that is not its own, and an operator's suggests one", async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  const agent = await server.agent("desk");
  for (const name of ["shop", "shop_payroll"])
    await server.connect(name, { type: "http", base_url: server.url });
  const steps = [{ id: "get", action: "http", connection: "shop", params: { path: "/" } }];
  await server.publish({ name: "orders", steps });
  await server.publish({ name: "orders_payroll", result: 1, allowed_agents: [] });
  await server.services.db.connection.delete({ where: { name: "shop" } });
  await server.restart();

  const tool_calls = ["orders", "orders_payrol"].map((name) => ({
    id: name,
    type: "function",
    function: { name, arguments: "{}" },
  }));
  const told = JSON.stringify([
    await agent.call("orders"),
    (await agent.request("POST", "/tool-calls", { body: { tool_calls } })).body,
  ]);
  expect(told).toContain("No connection named");
  expect(told).toContain("nearest names are: orders.");
  expect(told).not.toContain("_payroll");
  expect((await server.admin("GET", "/connections/shop")).body.detail).toContain("pick one of: shop_payroll");
});
