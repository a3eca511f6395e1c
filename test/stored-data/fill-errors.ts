import { vi } from "vitest";
import { shopStep } from "@/test/skill-lab";

/** Calls whose errors meant something by their words. The shop has no /gone, and never answers /slow. */
export async function fillErrors(server, shopUrl) {
  const agent = await server.agent("clerk");
  await server.connect("shop", { type: "http", base_url: shopUrl });
  const input_schema = { card_number: { type: "string", "x-sensitive": true, required: true } };
  const steps = [shopStep("slow", "GET /slow"), shopStep("gone", "GET /gone")];
  const extra = { ...shopStep("extra", "GET /gone"), optional: true };
  await server.publish({ name: "open", steps });
  await server.publish({ name: "closed", input_schema, steps });
  await server.publish({ name: "tolerant", input_schema, steps: [extra], result: "Done" });
  await server.publish({ name: "erase", steps: [shopStep("erase", "DELETE /orders")] });
  await server.admin("PUT", "/skills/open?channel=staging", {
    body: { description: "Staged.", steps, result: 1 },
  });
  await server.admin("PUT", "/skills/open/rollout", { body: { mode: "shadow", share: 1 } });

  await agent.call("open");
  await agent.call("closed", { card_number: "4242" });
  await agent.call("tolerant", { card_number: "4242" });
  await agent.call("tolerant", { card_numbr: "4242" });
  const { call_id: id } = await agent.call("erase");
  const { db } = server.services;
  await db.call.update({ where: { id }, data: { status: "running", dueAt: new Date(0) } });
  const isDone = async () =>
    (await db.call.count({ where: { id, status: "failed" } })) * (await db.callSample.count());
  await vi.waitUntil(isDone, { timeout: 90_000, interval: 200 });
}
