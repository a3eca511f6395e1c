import { expect, test } from "vitest";
import { pythonSkill } from "@/test/python-skill";
import { rolloutOf } from "@/test/rollouts";
import { skillLab } from "@/test/skill-lab";

const lab = skillLab(({ method, url }) => (method === "GET" ? { price: url.length } : { id: "made" }));

const FIELDS = { approval: "none", capabilities: { connections: ["shop"] } };

/** Reads and writes with urllib, and uses every kind of chance. */
const ordering = (name, total) =>
  pythonSkill(
    name,
    `
    import json, random, secrets, time, uuid
    from datetime import date, datetime
    from urllib.request import Request, urlopen

    def run(params, context):
        shop = "${lab.upstream.url}"
        price = json.load(urlopen(f"{shop}/prices/{params['n']}?at={time.time()}"))["price"]
        chance = [str(uuid.uuid4()), random.random(), secrets.token_hex(), datetime.now().isoformat(), str(date.today())]
        order = {"total": ${total}, "chance": chance, "tags": list({"a", "b", "c", "d"})}
        made = urlopen(Request(f"{shop}/orders", json.dumps(order).encode(), {"Content-Type": "application/json"}))
        return {"id": json.load(made)["id"], **order}`,
    FIELDS,
  );

async function judged(stable, candidate, calls) {
  await lab.server.publish(stable);
  const rollout = rolloutOf(lab.server, stable.name);
  await rollout.stage(candidate, { auto: false });
  const answers = await rollout.traffic(lab.agent, calls);
  expect(answers.map(({ status, error }) => error ?? status)).toEqual(Array(calls).fill("succeeded"));
  const verdict = await rollout.until(({ pairs }) => pairs >= calls);
  expect(lab.upstream.to("/orders")).toHaveLength(calls);
  return { ...verdict, answers };
}

test("a rewrite in Python ties, on the recorded reads, clock and random values, and sends no write", async () => {
  const { ties, differences, noise, answers } = await judged(
    ordering("same", "price * 2"),
    ordering("same", "price + price"),
    5,
  );
  expect({ ties, differences, noise }).toEqual({ ties: 5, differences: [], noise: [] });
  expect(lab.upstream.to("/prices")).toHaveLength(5);
  for (const kind of [0, 1, 2])
    expect(new Set(answers.map(({ output }) => output.chance[kind])).size).toBe(5);
});

test("a Python version that would write another total loses, and that write is not sent", async () => {
  const { losses, differences } = await judged(
    ordering("other", "price * 2"),
    ordering("other", "price * 3"),
    3,
  );
  expect(losses).toBe(3);
  expect(differences.map(({ key }) => key).join()).toMatch(/POST shop \/orders.*total/);
});

test("a port from TypeScript gets the ids and the clock that the live call had", async () => {
  const source = `export async function run(input, ctx) {
    const body = { key: crypto.randomUUID(), at: Date.now(), n: input.n };
    await ctx.http({ method: "POST", path: "/orders", body });
    return body;
  }`;
  const port = pythonSkill(
    "ported",
    `
    import time, uuid
    def run(params, context):
        body = {"key": str(uuid.uuid4()), "at": time.time_ns() // 10 ** 6, "n": params["n"]}
        context.http(method="POST", path="/orders", body=body)
        return body`,
    FIELDS,
  );
  const stable = { ...port, entry: undefined, files: { "main.ts": source } };
  expect(await judged(stable, port, 3)).toMatchObject({ ties: 3, differences: [] });
});
