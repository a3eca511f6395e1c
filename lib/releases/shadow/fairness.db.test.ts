import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { expectSoon } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";

const asked = new Map();
const lab = skillLab(async ({ url }, response) => {
  const path = url.replace(/\?.*/, "");
  asked.set(path, (asked.get(path) ?? 0) + 1);
  const isFirst = asked.get(path) === 1;
  if (path.startsWith("/hang")) return undefined;
  if (path.startsWith("/stall") && isFirst) return undefined;
  if (path.startsWith("/late")) await sleep(300);
  if (path.startsWith("/rush")) await sleep(isFirst ? 4_000 : 1_000);
  if (path.startsWith("/steady")) await sleep(1_000);
  if (path.startsWith("/once") && !isFirst) response.statusCode = 404;
  if (path.startsWith("/crawl")) await sleep(5_000);
  if (/^\/(down|late-down)/.test(path) || (path.startsWith("/blip") && isFirst)) response.statusCode = 503;
  return { path };
});

let count = 0;
/** `reads` are the paths that only one of the two has a step for. */
async function staged(stable, candidate, ...reads) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...stable });
  const rollout = rolloutOf(lab.server, name);
  await rollout.stage({ approval: "none", ...candidate }, { auto: false });
  if (reads.length > 0) await rollout.accept(...reads.map((path) => `read GET shop ${path} (added)`));
  const pairs = () =>
    lab.server.services.db.rolloutPair.findMany({ where: { rollout: { skill: { name } } } });
  return { ...rollout, name, pairs };
}
const code = (body, more = {}) => ({
  files: { "main.ts": `export async function run(input, ctx) { ${body} }` },
  ...more,
});

test("a live timeout is no win for a version with the same limit, and is one for a more patient version", async () => {
  const asking = (path, timeout_ms, owner) => ({ steps: [shopStep("a", `GET ${path}`)], timeout_ms, owner });
  const same = await staged(asking("/hang", 500), asking("/hang", 500, "new"));
  const patient = await staged(asking("/stall", 3_000), asking("/stall", 40_000));
  for (const rollout of [same, patient]) await rollout.traffic(lab.agent, 1);
  await expectSoon(same.pairs).toMatchObject([{ oldPassed: false, newPassed: false }]);
  await patient.until(({ wins }) => wins === 1);
});

test("a read that the live call cancelled is not replayed as a failure", async () => {
  const parallel = (path) => ({
    steps: [shopStep("a", `GET ${path}`), shopStep("b", "GET /stall/b")],
    result: 1,
  });
  const rollout = await staged(parallel("/late-down"), parallel("/fine"), "/fine");
  await rollout.traffic(lab.agent, 1);
  await rollout.until(({ wins }) => wins === 1);
});

test("a failed read with a random number in it is replayed, and is no win", async () => {
  const uncached = (owner) => ({
    steps: [shopStep("a", "GET /{{ input.path }}", { params: { query: { t: "{{ Math.random() }}" } } })],
    result: 1,
    owner,
  });
  const rollout = await staged(uncached("old"), uncached("new"));
  expect((await lab.agent.call(rollout.name, { path: "blip" })).status).toBe("failed");
  await lab.agent.call(rollout.name, { path: "fine" });
  expect(await rollout.until(({ ties }) => ties === 1)).toMatchObject({ wins: 0 });
  expect([asked.get("/blip"), lab.upstream.to("/fine").length]).toEqual([1, 1]);
});

test("one version's failures do not open the breaker of another", async () => {
  const asking = (path) => ({ steps: [shopStep("a", `GET /${path}/{{ input.n }}`)], result: 1 });
  const bad = await staged(asking("up"), asking("down"), "/down/{}");
  await bad.traffic(lab.agent, 12);
  await bad.until(({ state }) => state === "rejected");
  const good = await staged(asking("up"), asking("mirror"), "/mirror/{}");
  await good.traffic(lab.agent, 3);
  expect(await good.until(({ pairs }) => pairs === 3)).toMatchObject({ ties: 3 });
});

test("a number sent for a text field is replayed with the digits that the live call got", async () => {
  const echo = (owner) => ({
    input_schema: { v: { type: "string" } },
    steps: [shopStep("a", "GET /v/{{ input.v }}")],
    owner,
  });
  const rollout = await staged(echo("old"), echo("new"));
  await lab.agent.request("POST", `/skills/${rollout.name}/call`, { body: '{"input":{"v":1.10}}' });
  await rollout.until(({ pairs }) => pairs === 1);
  expect(lab.upstream.to("/v/").map(({ url }) => url)).toEqual(["/v/1.10"]);
});

test("staged code runs on other threads than live calls", async () => {
  const live = vi.spyOn(lab.server.services.sandbox, "run");
  const rollout = await staged({ result: 1 }, code("return 1;"));
  await rollout.traffic(lab.agent, 1);
  await rollout.until(({ ties }) => ties === 1);
  expect(live).not.toHaveBeenCalled();
});

test("parallel writes with random ids match by path, whatever their order", async () => {
  const post = (path) =>
    `ctx.http({ method: "POST", path: "${path}", body: { id: Math.random(), to: "${path}" } })`;
  const shop = { capabilities: { connections: ["shop"] } };
  const rollout = await staged(
    code(`const [, b] = await Promise.all([${post("/a")}, ${post("/b")}]); return b.body;`, shop),
    code(`const [b] = await Promise.all([${post("/b")}, ${post("/a")}]); return b.body;`, shop),
  );
  await rollout.traffic(lab.agent, 1);
  expect(await rollout.until(({ pairs }) => pairs === 1)).toMatchObject({ ties: 1, differences: [] });
  expect(lab.upstream.received).toHaveLength(2);
});

test("a path that only resembles one that stable reads is not trusted, and cannot be ignored", async () => {
  const posting = (path) => ({ steps: [shopStep("a", `POST ${path}`, { effect: "read" })], result: 1 });
  const rollout = await staged(posting("/search-{{ input.n }}"), posting("/delete"));
  await rollout.traffic(lab.agent, 1);
  const [{ key }] = (await rollout.until(({ pairs }) => pairs === 1)).differences;
  expect(lab.upstream.to("/delete")).toEqual([]);
  const ignore = (keys) => rollout.request("POST", "/rollout/rulings", { ruling: "ignore", keys });
  await expect(ignore([key])).rejects.toThrow("Accept it instead");
  expect(await ignore(["read"])).toMatchObject({ ties: 0, losses: 1 });
});

test("a value that only stable marks as sensitive is masked in staging's writes too", async () => {
  const rollout = await staged(
    {
      output_schema: { pin: { type: "string", "x-sensitive": true } },
      steps: [shopStep("a", "POST /pins")],
      result: { pin: "PIN-1111" },
    },
    {
      steps: [shopStep("a", "POST /pins", { params: { body: { pin: "PIN-2222" } } })],
      result: { pin: "PIN-2222" },
    },
  );
  await rollout.traffic(lab.agent, 1);
  await rollout.until(({ pairs }) => pairs === 1);
  const [{ detail }] = (await rollout.request("GET", "/rollout/samples")).items;
  expect(detail).toMatchObject({ private: true, new: { writes: [{ params: "[masked]" }] } });
  expect(JSON.stringify(detail)).not.toContain("PIN-");
});

test("a stopping server does not wait for a shadow run that hangs, and runs it afterwards", async () => {
  const rollout = await staged(
    { steps: [shopStep("a", "GET /up")], result: 1 },
    { steps: [shopStep("a", "GET /stall/restart")], result: 1, timeout_ms: 600_000 },
    "/stall/restart",
  );
  await rollout.traffic(lab.agent, 1);
  await expectSoon(() => asked.get("/stall/restart")).toBe(1);
  await lab.server.restart();
  await rollout.until(({ ties }) => ties === 1);
}, 150_000);

test("a version that is really slower loses on speed", async () => {
  const asking = (path) => ({ steps: [shopStep("a", `GET ${path}`)], result: 1 });
  const rollout = await staged(asking("/up"), asking("/crawl"), "/crawl");
  await rollout.traffic(lab.agent, 1);
  expect((await rollout.until(({ pairs }) => pairs === 1)).latency).toMatchObject({ losses: 1 });
});

test("so does one whose recorded read cannot be made again", async () => {
  const once = shopStep("a", "GET /once");
  const rollout = await staged(
    { steps: [once], result: 1 },
    { steps: [once, shopStep("b", "GET /steady")], result: 1 },
    "/steady",
  );
  await rollout.traffic(lab.agent, 1);
  expect((await rollout.until(({ pairs }) => pairs === 1)).latency).toMatchObject({ losses: 1 });
});

test("a live read that met a busy moment does not make the staged version look faster", async () => {
  const asking = (path) => ({ steps: [shopStep("a", `GET ${path}`)], result: 1 });
  const rollout = await staged(asking("/rush/staged"), asking("/steady"), "/steady");
  await rollout.traffic(lab.agent, 1);
  expect((await rollout.until(({ pairs }) => pairs === 1)).latency).toMatchObject({ wins: 0, ties: 1 });
});

test("a live read that met a busy moment does not make the promoted version look slower", async () => {
  const asking = (path) => ({ steps: [shopStep("a", `GET ${path}`)], result: 1 });
  const rollout = await staged(asking("/steady"), asking("/rush"));
  await rollout.request("POST", "/rollout/decision", { decision: "promote" });
  await rollout.traffic(lab.agent, 1);
  await expectSoon(rollout.pairs).toMatchObject([{ phase: "watch", speed: "tie" }]);
});
