// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the files name variables so
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { appRoot } from "@/lib/platform/paths";
import { runCommand } from "@/test/command";
import { type GitRepository, gitRepository } from "@/test/git-repository";
import { ADMIN_TOKEN, startTestServer, type TestServer } from "@/test/server";
import { startUpstream, type Upstream } from "@/test/upstream";

const LOGIN = "ghp_remoteLogin0123456789";
const SECRETS = { CRM_TOKEN: "crm-5ecret-0123456789", HOOK_URL: "http://127.0.0.1:9/hooks/T0-5ecret-path" };
let server: TestServer;
let upstream: Upstream;
let repo: GitRepository;

beforeEach(async () => {
  upstream = await startUpstream(() => ({ name: "Ada" }));
  repo = gitRepository(`https://ci:${LOGIN}@git.example.com/acme/skills.git`);
});
afterEach(async () => {
  repo.remove();
  await Promise.all([server.close(), upstream.close()]);
});

const run = (args: string, env = {}) =>
  runCommand(args.split(" "), {
    cwd: repo.top,
    env: { SKILLYARD_URL: server.url, SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
  });
const get = async (path: string) => (await server.admin("GET", path)).body;
const named = ({ changes }) => changes.map(({ action, kind, name }) => `${action} ${kind} ${name}`);

const greet = (expected: string) => ({
  description: "Greets a customer.",
  allowed_agents: ["support"],
  steps: [{ id: "found", action: "skill", params: { name: "find_customer", input: {} } }],
  result: "Hello {{ steps.found.name }}",
  tests: [{ name: "greets", input: {}, expect: { output: expected } }],
});
const company = () => ({
  "_connections/crm.yaml": `type: http\nbase_url: ${upstream.url}\nheaders:\n  Authorization: Bearer \${CRM_TOKEN}\n`,
  "_agents/support.yaml": "# Answers tickets\ndescription: The help desk.\nrate_limit_per_minute: 60\n",
  "_alerts/oncall.yaml": "type: webhook\nurl: ${HOOK_URL}\nevents: [skill.failure_spike]\n",
  "find_customer/skill.json": {
    description: "Finds a customer.",
    steps: [{ id: "get", action: "http", connection: "crm", params: { path: "/customer" } }],
    result: { name: "{{ steps.get.body.name }}" },
  },
  "greet/skill.json": greet("Hello Ada"),
});

test("a repository is planned, applied whole or not at all, edited in the console, and pruned", async () => {
  server = await startTestServer();
  repo.commit({ ...company(), "greet/skill.json": greet("Hello Bob") });
  const planned = await run("plan skills --json", SECRETS);
  expect(named(planned.json)).toEqual([
    "create connection crm",
    "create agent support",
    "create skill find_customer",
    "create skill greet",
    "create alert oncall",
  ]);
  expect(upstream.received).toEqual([]);

  const audited = (await get("/audit")).items;
  const failed = await run("apply skills", SECRETS);
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringMatching(/problem {2}greet: .*Hello Bob/) });
  for (const list of ["skills", "agents", "connections", "alerts/destinations", "repository/managed"])
    expect((await get(`/${list}`)).items).toEqual([]);
  expect((await get("/audit")).items).toEqual(audited);

  const commit = repo.commit(company());
  expect((await run("test skills --connections skills", SECRETS)).stdout).toContain("1 passed, 0 failed");
  const applied = await run("apply skills", SECRETS);
  expect(applied).toMatchObject({ code: 0, stdout: expect.stringContaining("5 changes applied.") });
  expect((await get("/agents/support")).keys).toEqual([]);
  const { key } = (await server.admin("POST", "/agents/support/keys", { body: {} })).body;
  const call = await server.client(key)("POST", "/skills/greet/call", { body: { input: {} } });
  expect(call.body.output).toBe("Hello Ada");
  expect(upstream.received.at(-1).headers.authorization).toBe(`Bearer ${SECRETS.CRM_TOKEN}`);
  const marks = (await get("/repository/managed")).items;
  expect(marks.map(({ commit_url }) => commit_url)).toEqual(
    Array(5).fill(`https://git.example.com/acme/skills/commit/${commit}`),
  );

  await server.admin("PATCH", "/agents/support", { body: { rate_limit_per_minute: 5 } });
  const stopped = await run("apply skills");
  expect(stopped).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("edited on the server (rate_limit"),
  });
  const { patch } = await get("/repository/patch?kind=agent&name=support");
  repo.applyPatch(patch);
  expect(repo.read("_agents/support.yaml")).toBe(company()["_agents/support.yaml"].replace("60", "5"));
  expect(await run("plan skills --json")).toMatchObject({ code: 0, json: { changes: [] } });

  repo.commit({
    ...company(),
    "_alerts/oncall.yaml": null,
    "greet/skill.json": { ...greet("Hello Ada"), description: "Says hello." },
  });
  const forced = await run("apply skills --force --stage --prune --json", SECRETS);
  expect(named(forced.json)).toEqual(["update agent support", "update skill greet", "remove alert oncall"]);
  expect((await get("/skills/greet")).channels).toMatchObject({ stable: "1.0.0", staging: "1.0.1" });
  expect((await get("/agents/support")).rate_limit_per_minute).toBe(60);

  const { db } = server.services;
  const stored = [
    await db.auditEvent.findMany(),
    await db.managedThing.findMany(),
    await db.repository.findMany(),
  ];
  const written = JSON.stringify([planned, failed, applied, stopped, forced, patch, marks, stored]);
  for (const secret of ["5ecret", LOGIN]) expect(written).not.toContain(secret);
});

test("pull and then plan shows no change, on the bundled skills too, and pull writes no secret", async () => {
  server = await startTestServer({ SKILLYARD_SKILLS_DIR: join(appRoot(), "skills") });
  await server.agent("Support_Bot", {
    roles: ["staff"],
    system_prompt: "Be brief: say ${this}.\n  # and that\n\nCafe\u0301",
  });
  await server.connect("crm", {
    type: "http",
    base_url: upstream.url,
    headers: { "X-Key": SECRETS.CRM_TOKEN },
  });
  await server.connect("shop", { type: "sql", url: "postgres://app:p%40ss-5ecret@127.0.0.1:9/shop" });
  const auth = { type: "oauth_user", preset: "github", client_id: "app", client_secret: "client-5ecret" };
  await server.connect("github", { type: "http", base_url: upstream.url, auth, shared_with: ["*"] });
  await server.agent("portal", {
    system_prompt: `Use ${SECRETS.CRM_TOKEN}.`,
    open_to: [{ who: "*" }],
    return_url: "https://portal.example.com/back",
  });
  const args = ["server.js", "--token=abc-5ecret-123456", "${API_KEY}", "${HOME}"];
  await server.connect("tools", { type: "mcp", command: "node", args, env: { API_KEY: "key-5ecret-123" } });
  await server.admin("POST", "/alerts/destinations", {
    body: { name: "oncall", type: "webhook", url: SECRETS.HOOK_URL },
  });
  await server.publish({ name: "pasted", instructions: `Send ${SECRETS.CRM_TOKEN}.` });
  await server.admin("PUT", "/skills/unfinished", { body: { description: "Only a draft." } });
  await server.admin("PUT", "/skills/get_weather/state", { body: { state: "disabled" } });

  expect((await run("pull skills")).code).toBe(0);
  const files = readdirSync(repo.folder, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  expect(
    files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join(),
  ).not.toContain("5ecret");
  expect(repo.read("_connections/shop.yaml")).toContain("postgres://app:${SHOP_URL}@127.0.0.1:9/shop");
  expect(await run("plan skills --json")).toMatchObject({ code: 0, json: { changes: [], problems: [] } });

  // What was pulled may be edited and applied, but not over an edit that came after the pull.
  const edit = (name: string, from: string, to: string) =>
    repo.write({ [name]: repo.read(name).replace(from, to) });
  edit("_agents/Support_Bot.json", "staff", "lead");
  edit("pasted/skill.json", '"*"', '"Support_Bot"');
  edit("send-email/SKILL.md", "Never guess", "Do not guess");
  await server.admin("PUT", "/skills/run_code/state", { body: { state: "disabled" } });
  const stopped = (await run("apply skills --json")).json;
  expect(stopped.problems).toMatchObject([{ source: "run-code", code: "repository.edited" }]);
  expect((await run("pull skills")).code).toBe(0);
  const applied = (await run("apply skills --json")).json;
  expect(applied.problems).toEqual([]);
  expect(named(applied)).toEqual([
    "update agent Support_Bot",
    "update skill pasted",
    "update skill send_email",
  ]);

  // The folder as its authors wrote it differs by those edits, and by the draft that lacks its connection.
  const original = gitRepository();
  onTestFinished(original.remove);
  cpSync(join(appRoot(), "skills"), original.folder, { recursive: true });
  const { changes } = (await run(`plan ${original.folder} --json`)).json;
  expect(changes.map(({ name }) => name)).toEqual(["get_weather", "run_code", "search_web", "send_email"]);
});

test("check finds a secret that was written down, with no server, and does not repeat it", async () => {
  server = await startTestServer();
  repo.write({
    "_connections/crm.yaml": company()["_connections/crm.yaml"].replace("${CRM_TOKEN}", SECRETS.CRM_TOKEN),
  });
  const checked = await runCommand(["check", "skills"], { cwd: repo.top });
  expect(checked.code).toBe(1);
  expect(checked.stdout).toContain(
    "_connections/crm.yaml: headers.Authorization: Name a variable here, as ${NAME},",
  );
  expect(checked.stdout).not.toContain("5ecret");
});
