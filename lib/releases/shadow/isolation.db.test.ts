import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab(async ({ url }, response) => {
  if (url.startsWith("/down")) response.statusCode = 500;
  if (url.startsWith("/slow")) await new Promise((resolve) => setTimeout(resolve, 400));
  return url === "/person" ? { ssn: "SSN-78-1120" } : { url };
});

const folder = () => join(lab.server.config.dataDir, "documents");
const requests = () => lab.upstream.received.map(({ method, url }) => `${method} ${url}`);
const keysOf = ({ differences }) => differences.map(({ key }) => key).sort();

let count = 0;
/** One live call of `stable`, shadowed by `staged`. */
async function shadowed(stable, staged, { agent = lab.agent, calls = 1, accepted = [] } = {}) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...stable });
  const rollout = rolloutOf(lab.server, name);
  await rollout.stage({ approval: "none", ...staged }, { auto: false });
  if (accepted.length > 0) await rollout.accept(...accepted);
  const answers = await rollout.traffic(agent, calls);
  expect(answers[0].error).toBeUndefined();
  return { ...(await rollout.until(({ pairs }) => pairs === calls)), rollout, name };
}

beforeAll(async () => {
  await mkdir(folder());
  await lab.server.connect("disk", { type: "files", root: folder(), read_only: false });
  await lab.server.connect("mail", { type: "email", transport: "outbox", from: "bot@example.com" });
  await lab.server.connect("db", {
    type: "sql",
    embedded: true,
    read_only: false,
    seed: "CREATE TABLE notes (text text)",
  });
  await lab.server.connect("other", { type: "http", base_url: lab.upstream.url });
  const query = "SELECT text FROM notes";
  await lab.server.publish({
    name: "notes",
    timeout_ms: 110_000,
    steps: [{ id: "a", action: "sql", connection: "db", params: { query } }],
  });
  expect((await lab.agent.call("notes")).status).toBe("succeeded");
}, 180_000);

test("no connector's write leaves a shadow run, and each is compared with the real one", async () => {
  const writing = (text) => ({
    result: "done",
    steps: [
      shopStep("http", "POST /notes", { params: { body: { text } } }),
      {
        id: "sql",
        action: "sql",
        connection: "db",
        params: { query: "INSERT INTO notes VALUES ($1)", values: [text] },
      },
      {
        id: "email",
        action: "email",
        connection: "mail",
        params: { to: "a@example.com", subject: "Note", text },
      },
      {
        id: "files",
        action: "files",
        connection: "disk",
        params: { op: "write", path: `${text}.txt`, content: "x" },
      },
    ],
  });
  expect(keysOf(await shadowed(writing("live"), writing("staged")))).toEqual([
    "write POST shop /notes: body.text",
    "write email mail: text",
    "write insert db notes: values.$1",
    "write write disk: path",
  ]);
  expect(lab.upstream.received.map(({ body }) => body)).toEqual(['{"text":"live"}']);
  expect((await lab.agent.call("notes")).output.rows).toEqual([{ text: "live" }]);
  expect(await lab.server.services.db.outboxMessage.count()).toBe(1);
  expect(await readdir(folder())).toEqual(["live.txt"]);
});

test("nor does code's, a nested skill's, or one that needs an approval, even where code carries on", async () => {
  await lab.server.publish({ name: "erase", steps: [shopStep("a", "DELETE /erase")] });
  const main = `export async function run(_input, ctx) {
    await ctx.skill("erase").catch(() => null);
    await ctx.http({ method: "PUT", path: "/from-code" }).catch(() => null);
    return 1;
  }`;
  const staged = { files: { "main.ts": main }, capabilities: { connections: ["shop"], skills: ["erase"] } };
  expect(keysOf(await shadowed({ result: 1 }, staged))).toEqual([
    "write DELETE shop /erase (added)",
    "write PUT shop /from-code (added)",
  ]);
  expect(requests()).toEqual([]);
  expect(await lab.server.services.db.approval.count()).toBe(0);
});

test("memory is read as it was, and neither it nor an artifact is stored", async () => {
  const counting = (step) => ({
    files: {
      "main.ts": `export async function run(_input, ctx) {
        const before = (await ctx.recall("count")) ?? 0;
        await ctx.remember("count", before + ${step});
        await ctx.artifact({ name: "a.txt", content: "by ${step}" });
        return { before, dry: ctx.dry_run };
      }`,
    },
  });
  const agent = lab.agent.with({ "x-conversation-id": "counting" });
  const { name, ...found } = await shadowed(counting(1), counting(100), { agent });
  expect(keysOf(found)).toEqual(["artifacts[].content", "memory.count"]);
  expect(await lab.server.services.db.artifact.count()).toBe(1);
  expect((await agent.call(name)).output.before).toBe(1);
});

test.each([
  [
    "a POST that only staging calls a read",
    [shopStep("a", "POST /search", { effect: "read" })],
    "read POST shop /search (added)",
  ],
  [
    "a read on a new connection",
    [shopStep("a", "GET /peek", { connection: "other" })],
    "read GET other /peek (added)",
  ],
  [
    "a GET that stable has no step for",
    [shopStep("a", "GET /cancel-order/{{ input.n }}")],
    "read GET shop /cancel-order/{} (added)",
  ],
  [
    "stable's path with another command in a header",
    [shopStep("a", "GET /slow", { params: { headers: { "x-http-method-override": "DELETE" } } })],
    "read GET shop /slow (added)",
  ],
  [
    "stable's path with another command in its query",
    [shopStep("a", "GET /slow", { params: { query: { do: "cancel" } } })],
    "read GET shop /slow?do=cancel (added)",
  ],
])("%s is not made until an operator accepts it", async (_case, steps, key) => {
  const { rollout, ...found } = await shadowed(
    // Slow, so that the other read is not slower by chance, which would time both again.
    { steps: [shopStep("a", "GET /slow")], result: 1 },
    { steps, result: 1 },
  );
  expect(keysOf(found)).toEqual([key]);
  expect(requests()).toEqual(["GET /slow"]);
  await rollout.accept(key);
  await rollout.until(({ ties }) => ties === 1);
  expect(requests()).toHaveLength(2);
});

test("what stable calls a write stays one, whatever staging calls it", async () => {
  const stable = [
    shopStep("a", "POST /pay/{{ input.n }}"),
    shopStep("b", "GET /fire/{{ input.n }}", { effect: "write" }),
  ];
  const staged = [shopStep("a", "POST /pay/other", { effect: "read" }), shopStep("b", "GET /fire/other")];
  await shadowed({ steps: stable, result: 1 }, { steps: staged, result: 1 });
  expect(requests().sort()).toEqual(["GET /fire/0", "POST /pay/0"]);
});

test("a replayed answer takes its recorded time, so a tighter timeout loses", async () => {
  const found = await shadowed(
    { steps: [shopStep("a", "GET /slow")] },
    { steps: [shopStep("a", "GET /slow", { timeout_ms: 50 })] },
  );
  expect(found.losses).toBe(1);
  expect(requests()).toEqual(["GET /slow"]);
});

test("a failing staged version never opens the breaker of live calls", async () => {
  const down = [1, 2, 3, 4].map((n) => shopStep(`s${n}`, `GET /down/${n}`, { optional: true }));
  const { name } = await shadowed(
    { steps: [shopStep("a", "GET /up")], result: 1 },
    { steps: down, result: 1 },
    { calls: 5, accepted: ["read GET shop /down/{} (added)"] },
  );
  expect(lab.upstream.to("/down").length).toBeGreaterThanOrEqual(10);
  expect((await lab.agent.call(name)).status).toBe("succeeded");
});

test("accepting one new read lets no other out", async () => {
  const steps = [
    shopStep("a", "GET /peek/{{ input.n }}"),
    shopStep("b", "GET /peek/{{ input.n }}:cancel", { depends_on: ["a"] }),
  ];
  const accepted = ["read GET shop /peek/{} (added)"];
  const found = await shadowed(
    { steps: [shopStep("a", "GET /up")], result: 1 },
    { steps, result: 1 },
    { accepted },
  );
  expect(keysOf(found)).toEqual(["read GET shop /peek/{}:cancel (added)"]);
  expect(requests()).toEqual(["GET /up", "GET /peek/0"]);
});

test("a query that stable's own step only reads with is not sent with another body", async () => {
  const asking = (query) => ({
    steps: [shopStep("a", "POST /graphql", { effect: "read", params: { body: { query } } })],
  });
  const found = await shadowed(asking("{ order(id: {{ input.n }}) }"), asking("mutation { cancel }"));
  expect(keysOf(found)).toEqual(["read POST shop /graphql (added)"]);
  expect(requests()).toHaveLength(1);
});

test("samples and pairs hold no sensitive value in the clear", async () => {
  const person = (note) => ({
    output_schema: { ssn: { type: "string", "x-sensitive": true }, note: { type: "string" } },
    steps: [shopStep("a", "GET /person")],
    result: { ssn: "{{ steps.a.body.ssn }}", note },
  });
  await shadowed(person("plain"), person("Number {{ steps.a.body.ssn }}"));
  const { db } = lab.server.services;
  const stored = JSON.stringify([await db.rolloutPair.findMany(), await db.callSample.findMany()]);
  expect(stored).toContain("output.note");
  expect(stored).not.toContain("SSN-78");
});
