import { beforeEach, expect, test } from "vitest";
import { runCommand } from "@/test/command";
import { changesOf, problemsOf, repositoryLab } from "@/test/repository-lab";
import { startUpstream } from "@/test/upstream";

const lab = repositoryLab();
const { plan, apply, get, must } = lab;
let billing: string;
let sales: string;

beforeEach(async () => {
  for (const name of ["billing", "sales"]) await must("POST", "/teams", { name });
  billing = await lab.token("billing-ci", { role: "operator", teams: ["billing"] });
  sales = await lab.token("sales-ci", { role: "operator", teams: ["sales"] });
});

const skill = (team: string | undefined, result: string, more = {}) => ({
  description: "Answers.",
  team,
  result,
  ...more,
});
const ledger = (url: string, more = "") => `type: http\nbase_url: ${url}\nteam: billing\n${more}`;

test("files carry teams, and a skill uses only what the other team has shared", async ({
  onTestFinished,
}) => {
  const upstream = await startUpstream();
  onTestFinished(async () => void (await upstream.close()));
  const steps = [
    { id: "get", action: "http", connection: "ledger", params: { path: "/" } },
    { id: "sum", action: "skill", params: { name: "total" } },
  ];
  const quote = skill("sales", "1", { steps, tests: [{ name: "runs", input: {}, expect: { output: "1" } }] });
  lab.repo.commit({
    "_connections/ledger.yaml": ledger(upstream.url),
    "total/SKILL.md": "---\ndescription: Sums.\nteam: billing\n---\nSum.",
  });
  await apply();
  lab.repo.commit({ "quote/skill.json": quote, "_agents/seller.yaml": "roles: []\n" });
  for (const token of [sales, undefined])
    expect((await apply({ token })).problems).toMatchObject([
      { source: "quote", message: expect.stringMatching(/"ledger".*not shared.*"total".*not shared/) },
    ]);

  // Sales cannot share billing's things with itself, even for as long as a test runs.
  lab.repo.commit({
    "_connections/ledger.yaml": ledger(upstream.url, "shared_with: [sales]\n"),
    "total/skill.json": { shared_with: ["sales"] },
  });
  expect(problemsOf(await apply({ token: sales, force: true }))).toEqual([
    "_connections/ledger.yaml team.not_yours",
    "total team.not_yours",
  ]);
  expect(problemsOf(await apply({ token: billing }))).toEqual(["quote team.not_member"]);
  expect(upstream.received).toEqual([]);

  lab.repo.commit({ quote: null, _agents: null });
  expect(changesOf(await apply({ token: billing }))).toEqual([
    "update connection ledger",
    "update skill total",
  ]);
  lab.repo.commit({ "quote/skill.json": quote, "_agents/seller.yaml": "roles: []\n" });
  expect(await apply({ token: sales })).toMatchObject({ applied: true, problems: [] });
  expect([(await get("/skills/quote")).team, (await get("/agents/seller")).team]).toEqual(["sales", "sales"]);

  await must("PATCH", "/skills/quote/access", { team: "billing", shared_with: ["*"] });
  expect(problemsOf(await apply())).toEqual(["quote repository.edited"]);
  lab.repo.applyPatch((await get("/repository/patch?kind=skill&name=quote")).patch);
  expect((await plan()).changes).toEqual([]);
});

test("a non-member learns nothing from a plan, a pull, a mark or a patch, and prunes nothing", async () => {
  const files = (word: string) => ({
    "_connections/ledger.yaml": ledger(`https://ledger.example.com/${word}`),
    "_agents/clerk.yaml": `team: billing\nsystem_prompt: ${word}\n`,
    "total/skill.json": skill("billing", word, { shared_with: ["sales"] }),
  });
  lab.repo.commit(files("applied"));
  await apply();
  await must("PATCH", "/agents/clerk", { system_prompt: "theirs-alone" });
  await must("PUT", "/skills/total?channel=stable", { description: "Answers.", result: "theirs-alone" });
  const guess = (word: string) => {
    lab.repo.write(files(word));
    return plan({ token: sales, force: true });
  };
  const wrong = await guess("wrong");
  expect(wrong).toEqual(await guess("theirs-alone"));
  expect(wrong).toMatchObject({ changes: [], problems: Array(3).fill({ code: "team.not_yours" }) });

  const as = lab.server.client(sales);
  expect((await as("GET", "/repository/settings")).body.files).toEqual([]);
  expect((await as("GET", "/repository/managed")).body.items).toEqual([]);
  expect((await as("GET", "/repository/patch?kind=skill&name=total")).status).toBe(403);
  lab.repo.commit({ _connections: null, _agents: null, total: null });
  expect(await apply({ token: sales, prune: true, force: true })).toMatchObject({ ok: false, changes: [] });

  // A pull with a narrower token leaves what it may not read.
  const { folder } = lab.another();
  const run = (token: string, ...args: string[]) =>
    runCommand([...args, "--json"], {
      cwd: folder,
      env: { SKILLYARD_URL: lab.server.url, SKILLYARD_ADMIN_TOKEN: token },
    });
  await run(billing, "pull");
  expect((await run(billing, "plan")).json).toMatchObject({ ok: true, changes: [] });
  const { folders } = (await run(sales, "pull", "--prune")).json;
  expect(folders.flatMap(({ removed }) => removed)).toEqual([]);

  await must("DELETE", "/agents/clerk");
  await as("POST", "/agents", { body: { name: "clerk" } });
  expect((await as("GET", "/repository/patch?kind=agent&name=clerk")).status).toBe(403);
});

test("where a second person approves, an apply stages and asks once, even when forced", async () => {
  lab.repo.commit({ "total/skill.json": skill(undefined, "1") });
  await apply({ token: billing });
  await must("PATCH", "/teams/billing", { requires_review: true });
  const send = (result: string, team?: string) => {
    lab.repo.commit({ "total/skill.json": skill(team, result) });
    return apply({ token: billing, force: true });
  };
  const open = async () => (await get("/requests?state=open")).items;
  expect((await send("2")).changes).toMatchObject([
    { channel: "staging", note: expect.stringContaining("a review is asked for") },
  ]);
  expect(await send("2")).toMatchObject({ changes: [], warnings: [{ code: "repository.review_waits" }] });
  await send("3");
  const [request, ...others] = await open();
  expect([request.version, others]).toEqual(["1.0.2", []]);
  expect((await get("/skills/total")).result).toBe("1");

  const reviewer = lab.server.client(await lab.token("reviewer", { role: "operator", teams: ["billing"] }));
  await reviewer("POST", `/requests/${request.id}/decision`, { body: { decision: "approve" } });
  expect((await get("/skills/total")).result).toBe("3");
  expect(await plan({ token: billing })).toMatchObject({ changes: [], warnings: [] });

  // Nor does moving it to a team without the rule get round it.
  billing = await lab.token("both", { role: "operator", teams: ["billing", "sales"] });
  expect(problemsOf(await send("4", "sales"))).toEqual(["total review.no_move"]);
  expect(await open()).toEqual([]);
});

test("a prune stops at what the console has handed to another team, though the files name none", async () => {
  lab.repo.commit({ "total/skill.json": skill(undefined, "1"), "_agents/clerk.yaml": "roles: []\n" });
  await apply();
  await must("PATCH", "/agents/clerk", { team: "billing" });
  await must("PATCH", "/skills/total/access", { team: "billing" });
  lab.repo.commit({ total: null, _agents: null, "kept/skill.json": skill(undefined, "1") });
  expect(problemsOf(await apply({ prune: true }))).toEqual([
    "_agents/clerk.yaml repository.edited",
    "total repository.edited",
  ]);
  expect((await get("/agents/clerk")).team).toBe("billing");
});

const total = {
  "total/skill.json": { description: "Says it.", team: "billing" },
  "total/main.ts": 'import { word } from "../_shared/word";\nexport default () => word;\n',
  "_shared/word/index.ts": 'export const word = "billing";\n',
};

test("an import finds the repository's shared file before one that another team gave the server", async () => {
  const from = lab.another();
  from.commit({
    "_shared/word.ts": 'export const word = "sales";\n',
    "quote/skill.json": skill("sales", "1"),
  });
  expect(changesOf(await apply({ from, token: sales }))).toContain("create shared_files _shared");
  lab.repo.commit(total);
  await apply({ token: billing });
  expect((await must("POST", "/skills/total/try", {})).output).toBe("billing");
  expect(await plan({ token: billing })).toMatchObject({ ok: true, changes: [] });
});

test("a copy of another team's folder does not let a shared file into that team's skill", async () => {
  lab.repo.commit(total);
  expect(await apply({ token: billing })).toMatchObject({ applied: true });
  const from = lab.another();
  from.commit({ ...total, "_shared/word.ts": 'export const word = "sales";\n' });
  expect(await apply({ from, token: sales })).toMatchObject({ ok: true, changes: [] });
  expect(await plan({ token: billing })).toMatchObject({ ok: true, changes: [] });
});

test("a plan after a pull shows no change in who may sign in, or in what is shared", async () => {
  await must("POST", "/agents", {
    name: "clerk",
    team: "billing",
    roles: ["staff"],
    return_url: "https://app.example.com/back?tab=a%20b",
    open_to: [{ who: "Ada@Example.com" }, { who: "group:Finance", roles: ["staff"] }],
    user_token: { issuer: "acme", audience: "clerk", jwks_url: "https://login.example.com/keys" },
  });
  await must("PUT", "/connections/code", {
    type: "http",
    base_url: "https://code.example.com",
    auth: { type: "oauth_user", preset: "github", client_id: "us", client_secret: "the-clients-secret" },
    team: "billing",
    shared_with: ["sales", "default"],
  });
  await must("PUT", "/skills/total?channel=stable", skill("billing", "1", { shared_with: ["sales", "*"] }));
  const from = lab.another();
  const env = { SKILLYARD_URL: lab.server.url, SKILLYARD_ADMIN_TOKEN: billing };
  const { json } = await runCommand(["pull", "--json"], { cwd: from.folder, env });
  expect(json.folders.flatMap(({ written }) => written).sort()).toEqual([
    "SKILL.md",
    "clerk.yaml",
    "code.yaml",
    "skill.json",
  ]);
  for (const token of [billing, undefined])
    expect(await plan({ from, token })).toMatchObject({ problems: [], changes: [] });
});
