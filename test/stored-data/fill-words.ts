import { vi } from "vitest";
import { rolloutOf } from "@/test/rollouts";

const SOON = { timeout: 45_000, interval: 100 };
const PAY = {
  name: "pay",
  description: "Pay an invoice by card.",
  approval: "confirm",
  input_schema: { card: { type: "string", "x-sensitive": true } },
  result: "Paid",
};

/** Words that 0.1.0 showed, since they do not spell a marked value. */
export async function fillWords(server) {
  const agent = await server.agent("teller");
  await server.publish(PAY);
  await server.publish({ name: "order", description: "Order lunch.", approval: "confirm", result: "Done" });
  await server.publish({ name: "weather", description: "Tell the weather forecast.", result: "Sunny" });
  const as = (user) => agent.with({ "x-user-id": user });
  const search = (who, query) => who.request("POST", "/search", { body: { query } });
  const deny = async (who, name, input, note) => {
    const { call_id } = await who.call(name, input);
    await who.request("POST", `/calls/${call_id}/confirm`, { body: { decision: "deny", note } });
  };

  await search(as("cy"), "pay an invoice with finch a");
  await search(as("ann"), "weather forecast, then zeppelin with finch b");
  await as("ann").call("weather");
  await search(as("bob"), "weather for a robin");
  await as("bob").call("weather");
  await search(agent, "a harmless question");
  await search(agent, "tell the weather forecast and pay, finch c");
  await search(agent, "the latest, with finch d");
  await vi.waitUntil(async () => (await server.admin("GET", "/lessons")).body.total === 2, SOON);
  await deny(as("ann"), "pay", { card: "4242" }, "Use finch-e instead");
  await deny(as("bob"), "order", {}, "Not for a sparrow");
  await search(as("ann"), "and then finch f");

  const rollout = rolloutOf(server, "zeppelin");
  const trigger = { patterns: ["zeppelin", "robin"] };
  await rollout.stage({ description: "Book a zeppelin.", trigger, allowed_agents: ["*"], result: 1 });
  await rollout.until(({ routing }) => routing?.gained.length === 2);
  await rollout.request("POST", "/rollout/decision", { decision: "reject" });
}
