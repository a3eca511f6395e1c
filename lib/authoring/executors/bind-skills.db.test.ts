import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { startMcpServer } from "@/test/mcp-server";
import { skillAt } from "@/test/skill-at";
import { skillLab } from "@/test/skill-lab";
import { zipOf } from "@/test/zip";
import { root } from "@/tooling/build/locations";

const lab = skillLab((request) =>
  request.url === "/renew" ? { success: false, error: { reason: "The card has expired." } } : request,
);
const hasPython = spawnSync("python3", ["--version"]).status === 0;

const post = async (path, body) => (await lab.server.admin("POST", path, { body })).body;
const importTools = (names, query = "") =>
  post(
    `/import?filename=tools.json&allowed_agents=*${query}`,
    names.map((name) => ({ name, description: "A tool.", parameters: {} })),
  );

test("a tool stays a draft, fails if it is published all the same, and runs once it is bound", async () => {
  expect((await importTools(["geo.locate"])).imported).toMatchObject([
    { name: "geo_locate", channel: "draft", needs_executor: true },
  ]);
  await importTools(["forced"], "&channel=stable");
  expect((await lab.agent.call("forced")).error.message).toContain("needs an executor");

  const request = { connection: "shop", effect: "read", names: ["geo_locate", "forced", "nobody"] };
  const preview = await post("/executors/bind", { ...request, dry_run: true });
  expect((await lab.server.admin("GET", "/executors/unbound")).body.items).toHaveLength(2);
  const { results } = await post("/executors/bind", request);
  expect(results).toMatchObject(preview.results);
  expect(results.map(({ outcome }) => outcome)).toEqual(["bound", "bound", "skipped"]);
  expect((await lab.agent.call("geo_locate", { q: "Oslo" })).output).toMatchObject({
    method: "POST",
    url: "/geo.locate",
    body: '{"q":"Oslo"}',
  });
  expect((await lab.server.admin("GET", "/executors/unbound")).body.items).toEqual([]);
  expect((await importTools(["geo.locate"])).imported).toMatchObject([{ outcome: "unchanged" }]);
  expect((await lab.agent.call("geo_locate")).status).toBe("succeeded");
});

test("an executor that says it failed gives a business error, with its reason", async () => {
  await importTools(["renew"]);
  await post("/executors/bind", { connection: "shop", effect: "read", names: ["renew"] });
  expect((await lab.agent.call("renew")).error).toMatchObject({
    kind: "business",
    message: expect.stringContaining("The card has expired."),
  });
});

test("so does an MCP server's tool that is bound as an executor", async () => {
  const run = () => ({ content: [{ type: "text", text: '{"success":false,"error":"Sold out."}' }] });
  const upstream = await startMcpServer([{ name: "reserve", run }]);
  onTestFinished(upstream.close);
  await lab.server.connect("seats", { type: "mcp", url: upstream.url });
  await importTools(["reserve"]);
  await post("/executors/bind", { connection: "seats", effect: "read", names: ["reserve"] });
  expect((await lab.agent.call("reserve")).error).toMatchObject({
    kind: "business",
    message: expect.stringContaining("Sold out."),
  });
});

test("an outdated draft is bound as a draft, and its publishing keeps stable's change", async () => {
  const skill = skillAt(lab.server, "behind");
  await skill.put("stable", { needs_executor: true });
  await skill.put("draft", { needs_executor: true, owner: "Ada" });
  await skill.put("stable", { needs_executor: true, tags: ["fixed"] });
  const [result] = (await post("/executors/bind", { connection: "shop", names: ["behind"] })).results;
  expect(result).toMatchObject({ channel: "draft", why: expect.stringContaining("stable is now 1.0.2") });
  await skill.publish(result.version);
  expect(await skill.read()).toMatchObject({ owner: "Ada", tags: ["fixed"], steps: [{ action: "http" }] });
});

test("an MCP server's tools are matched by name, and count as writes", async () => {
  const upstream = await startMcpServer([{ name: "send_note" }]);
  onTestFinished(upstream.close);
  await lab.server.connect("notes", { type: "mcp", url: upstream.url });
  await importTools(["send_note", "send_notes"]);
  expect((await post("/executors/bind", { connection: "notes" })).results).toMatchObject([
    { name: "send_note", outcome: "bound", effect: "write", approval: "confirm" },
    { name: "send_notes", outcome: "unmatched", why: expect.stringContaining("The nearest: send_note") },
  ]);
  const { call_id } = await lab.agent.call("send_note", { to: "a" });
  await lab.agent.request("POST", `/calls/${call_id}/confirm`, { body: { decision: "approve" } });
  expect(upstream.calls).toEqual([{ tool: "send_note", input: { to: "a" } }]);
});

test.skipIf(!hasPython)("the Python server in the docs runs a Python skill", async () => {
  const env = { ...process.env, PORT: "0", EXECUTOR_TOKEN: "python-token-0123" };
  const python = spawn("python3", ["docs/examples/executor_server.py"], {
    cwd: root,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => python.kill());
  const [base_url] = /http\S+/.exec(String(await once(python.stdout, "data")));
  await lab.server.connect("python", {
    type: "http",
    base_url,
    headers: { authorization: `Bearer ${env.EXECUTOR_TOKEN}` },
  });
  const folder = await zipOf({
    "late_fee/SKILL.md": "---\ndescription: The fee for a late book.\n---",
    "late_fee/executor.py": "pass",
  });
  await post("/import?filename=a.zip&allowed_agents=*", folder);
  await post("/executors/bind", { connection: "python", names: ["late_fee"], effect: "read" });

  expect((await lab.agent.call("late_fee", { days: 3 })).output).toEqual({ cents: 60 });
  expect((await lab.agent.call("late_fee", { days: -1 })).error).toMatchObject({
    kind: "business",
    message: expect.stringContaining("Days cannot be negative."),
  });
  expect((await lab.agent.call("late_fee", { weeks: 1 })).error.kind).toBe("upstream");
  expect((await fetch(`${base_url}/late_fee`, { method: "POST" })).status).toBe(401);
});
