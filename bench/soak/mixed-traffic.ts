import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { setUpSkill } from "@/bench/calls/set-up-skill";
import { LIBRARY } from "@/bench/dashboards/library";
import { mcpWay } from "@/bench/peers/contender";
import type { Skillyard } from "@/e2e/support/start-skillyard";

const MAX_UNDER_WAY = 32;

export type Traffic = { sent(): number; stop(): Promise<void> };

/** `answer` is text that the answer must hold. */
type Kind = {
  perSecond: number;
  path: string;
  body: (n: number) => object;
  headers?: () => Record<string, string>;
  answer: string;
};

async function startTroubledShop(): Promise<{ url: string; stop: () => void }> {
  const flood = Buffer.alloc(11_000_000, " ");
  const server = createServer(({ url }, response) => {
    if (url === "/flood") response.end(flood);
    else if (url !== "/hang")
      response.setHeader("content-type", "application/json").end('{"status":"shipped","total":1}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}

function kindsOf(key: string): Kind[] {
  const call = (name: string): string => `/api/v1/skills/${name}/call`;
  const order = (n: number): object => ({ input: { order_id: `A-${n}` } });
  const mcp = mcpWay("", key, "get_order");
  const fresh = (): Record<string, string> => ({
    "x-user-id": randomUUID(),
    "x-conversation-id": randomUUID(),
    "idempotency-key": randomUUID(),
  });
  return [
    { perSecond: 100, path: call("get_order"), body: order, answer: "shipped" },
    { perSecond: 5, path: call("get_order"), body: order, headers: fresh, answer: "shipped" },
    {
      perSecond: 10,
      path: "/api/mcp",
      body: (n) => mcp.body(`A-${n}`),
      headers: () => mcp.headers,
      answer: "shipped",
    },
    { perSecond: 5, path: call("double"), body: (n) => ({ input: { n } }), answer: "succeeded" },
    { perSecond: 5, path: call("get_order"), body: () => ({ input: {} }), answer: "invalid_arguments" },
    {
      perSecond: 2,
      path: "/api/v1/search",
      body: (n) => ({ query: `${LIBRARY[n % LIBRARY.length]?.request} ${n}` }),
      answer: "results",
    },
    { perSecond: 2, path: call("hang"), body: () => ({}), answer: "failed" },
    { perSecond: 0.2, path: call("flood"), body: () => ({}), answer: "failed" },
  ];
}

/** A steady mix of good and bad calls. `stop` rejects if any got the wrong answer. */
export async function startTraffic(skillyard: Skillyard): Promise<Traffic> {
  const shop = await startTroubledShop();
  const { key } = await setUpSkill(skillyard, shop.url);
  const publish = (name: string, fields: object): Promise<unknown> =>
    skillyard.api("PUT", `/skills/${name}?channel=stable`, {
      body: { description: name, allowed_agents: ["*"], ...fields },
    });
  await publish("double", { files: { "main.ts": "export const run = ({ n }) => n * 2;" } });
  for (const name of ["hang", "flood"])
    await publish(name, {
      timeout_ms: 2_000,
      steps: [{ id: 1, action: "http", connection: "shop", params: { path: name } }],
    });

  let [sent, isOn] = [0, true];
  const wrong: string[] = [];
  async function send({ path, body, headers, answer }: Kind): Promise<void> {
    const all = { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers?.() };
    const text = await fetch(skillyard.url + path, {
      method: "POST",
      headers: all,
      body: JSON.stringify(body(++sent)),
    }).then((response) => response.text(), inspect);
    if (!text.includes(answer)) wrong.push(`${path}: ${text}`);
  }
  const loops = kindsOf(key).map(async (kind) => {
    const underWay = new Set<Promise<unknown>>();
    for (let due = performance.now(); isOn; due += 1_000 / kind.perSecond) {
      await sleep(Math.max(0, due - performance.now()));
      // A machine that cannot keep up gets less, and no backlog.
      if (underWay.size >= MAX_UNDER_WAY) continue;
      const request: Promise<unknown> = send(kind).then(() => underWay.delete(request));
      underWay.add(request);
    }
    await Promise.all(underWay);
  });
  return {
    sent: () => sent,
    async stop(): Promise<void> {
      isOn = false;
      await Promise.all(loops).finally(shop.stop);
      if (wrong.length > 0) throw new Error(`${wrong.length} answers were wrong. The first: ${wrong[0]}`);
    },
  };
}
