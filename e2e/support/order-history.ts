// Fills a database with two days of real calls, on a shifted clock, and prints an agent's key. Five hours ago,
// 12 orders failed in their second step. It is a program of its own because Playwright cannot load the server.
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { startTestServer } from "@/test/server";

const { env, shopUrl } = JSON.parse(process.argv[2] ?? "") as {
  env: Record<string, string>;
  shopUrl: string;
};

function step(id: string, path: string, rest: object = {}): object {
  return { id, action: "http", connection: "shop", params: { path }, ...rest };
}

const server = await startTestServer(env);
const midHour = HOUR_MS / 2 - (Date.now() % HOUR_MS);
server.advanceClock(midHour - 10 * DAY_MS);
await server.connect("shop", { type: "http", base_url: shopUrl });
await server.publish({
  name: "ship_order",
  tags: ["orders"],
  input_schema: { carrier: { type: "string", required: true } },
  steps: [step("quote", "/quote"), step("book", "/book/{{ input.carrier }}", { depends_on: ["quote"] })],
});
await server.publish({ name: "greet", result: "hello" });
await server.publish({ name: "forgotten", result: "x" });
await server.publish({ name: "erase", approval: "human", result: "gone" });
const [support, sales] = [await server.agent("support"), await server.agent("sales")];

server.advanceClock(10 * DAY_MS - 40 * HOUR_MS);
for (let hoursAgo = 40; hoursAgo > 0; hoursAgo -= 5) {
  const count = hoursAgo === 5 ? 12 : 4;
  for (let n = 0; n < count; n++)
    await support.call("ship_order", { carrier: hoursAgo === 5 ? "down" : "up" });
  await sales.call("greet");
  server.advanceClock(5 * HOUR_MS);
}
await server.close();
process.stdout.write(support.key);
