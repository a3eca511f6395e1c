import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { chatLab } from "@/test/chat-lab";
import { runCommand } from "@/test/command";
import { chooseByWords } from "@/test/reading-model";
import { ADMIN_TOKEN } from "@/test/server";

const lab = chatLab();
const HOSTILE = 'weather <b>today</b> | `x` @all "\u001b[2J"';
let cwd: string;

const run = (...args) =>
  runCommand(args, { cwd, env: { SKILLYARD_URL: lab.server.url, SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN } });
const written = (name: string) => readFile(join(cwd, name), "utf8");

async function writeSkill(name: string, description: string, example: string) {
  await mkdir(join(cwd, "skills", name), { recursive: true });
  const document = {
    name,
    description,
    instructions: "Answer.",
    trigger: { examples: [example] },
    allowed_agents: ["*"],
  };
  await writeFile(join(cwd, "skills", name, "skill.json"), JSON.stringify(document));
}

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), "skillyard-eval-"));
  await writeSkill("track", "Track a parcel.", "track my parcel");
  await writeSkill("weather", "Tell the weather.", HOSTILE);
  await mkdir(join(cwd, "skills", "_agents"));
  await writeFile(join(cwd, "skills", "_agents", "other.yaml"), "description: Only apply reads this.\n");
  expect((await run("push", "skills")).code).toBe(0);
});
beforeEach(() => {
  lab.model.script();
  lab.model.always(chooseByWords);
});
afterAll(() => rm(cwd, { recursive: true, force: true }));

test("an unchanged folder passes, and no model is asked", async () => {
  expect(await run("eval", "skills")).toMatchObject({ code: 0, stdout: expect.stringContaining("Nothing") });
  expect(await written("skillyard-eval.xml")).toContain('tests="0"');
  expect(lab.model.requests).toEqual([]);
});

test("a regression exits with 1, and both reports keep a request as text", async () => {
  await writeSkill("track", "Track a parcel today, in any weather.", "track my parcel");
  expect((await run("eval", "skills", "--dry-run")).stdout).toContain("1 changed skill and 2 cases");
  expect(lab.model.requests).toEqual([]);
  const { code, stdout } = await run(
    "eval",
    "skills",
    "--markdown",
    "out/eval.md",
    "--junit",
    "out/eval.xml",
  );
  expect([code, stdout]).toEqual([1, expect.stringContaining("Regression in the cases of: weather.")]);
  expect(await written("out/eval.md")).toContain(
    '| **Lost** | `` weather <b>today</b> \\| `x` @all "\\u001b[2J" `` | ` weather ` |',
  );
  const failed = parse(await written("out/eval.xml")).querySelectorAll("failure");
  expect(failed.map(({ parentNode }) => parentNode.getAttribute("name"))).toEqual([
    HOSTILE.replace("\u001b", "\\u001b"),
  ]);
});

test("a better wording passes with cases from a file, and a model that is down exits with 3", async () => {
  await writeSkill("track", "Track a parcel or a delivery.", "track my parcel");
  await writeFile(join(cwd, "cases.csv"), "request,skill\nmy delivery,track\n");
  const better = await run("eval", "skills", "--cases", "cases.csv", "--runs", "1", "--json");
  expect(better).toMatchObject({ code: 0, json: { cases: 3, wins: 1, losses: 0 } });
  lab.model.always({ error: { status: 500 } });
  expect((await run("eval", "skills")).code).toBe(3);
  expect(await written("skillyard-eval.xml")).toContain("<error");
});

test("a real user's words reach neither the reports nor the output", async () => {
  await writeSkill("track", "Track a parcel today, in any weather.", "track my parcel");
  const { call_id } = await lab.agent.call(
    "weather",
    {},
    { user_request: "weather today at Elmstreet 4711" },
  );
  await lab.server.admin("POST", `/calls/${call_id}/case`, { body: {} });
  const { code, stdout } = await run("eval", "skills", "--runs", "1", "--json");
  expect(code).toBe(1);
  for (const text of [stdout, await written("skillyard-eval.md"), await written("skillyard-eval.xml")]) {
    expect(text).toMatch(/s request \(case \d\)/);
    expect(text).not.toMatch(/Elmstreet|"order_id": ?4711/);
  }
});
