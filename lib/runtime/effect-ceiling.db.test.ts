import { describe, expect, onTestFinished, test } from "vitest";
import { startMcpServer } from "@/test/mcp-server";
import { shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab();

let count = 0;
async function run(document, extra = {}) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...document });
  return lab.agent.call(name, {}, extra);
}
const methods = () => lab.upstream.received.map(({ method }) => method);
const code = (call, capabilities = { connections: ["shop"] }) => ({
  capabilities,
  files: { "main.ts": `export const run = (_input, ctx) =>\n  ctx.${call};` },
});
const DELETING = code('http({ method: "DELETE", path: "/orders/1" })');
const POSTING = code('http({ method: "POST", path: "/orders" })');
const nesting = (name, more) => ({ steps: [{ id: "a", action: "skill", params: { name }, ...more }] });
const publishEraser = () =>
  lab.server.publish({ name: "eraser", approval: "none", steps: [shopStep("a", "DELETE /a")] });

describe("nothing stronger than the effect leaves", () => {
  test.each([
    ["code's DELETE", DELETING],
    ["code's DELETE, called a write", code('http({ method: "delete", path: "/a", effect: "write" })')],
    [
      "a DELETE in a header",
      code('http({ method: "POST", headers: { "X-HTTP-Method-Override": "DELETE" } })'),
    ],
    ["a DELETE in the query", code('http({ method: "POST", path: "/a?_method=delete" })')],
    [
      "code's SQL",
      code('sql({ connection: "shop", query: "DO $$ BEGIN TRUNCATE a; END $$", effect: "write" })'),
    ],
    ["a step's DELETE", { effect: "write", steps: [shopStep("a", "DELETE /a")] }],
    ["a nested skill's DELETE", { effect: "write", ...nesting("eraser") }],
    [
      "a nested skill's DELETE, from code",
      { effect: "write", ...code('skill("eraser")', { skills: ["eraser"] }) },
    ],
    ["a nested skill's DELETE, under a step's effect", nesting("eraser", { effect: "write" })],
    [
      "code's POST, under a step's effect",
      { ...POSTING, effect: "write", steps: [{ id: "a", action: "run", effect: "read" }] },
    ],
  ])("%s", async (_case, document) => {
    await publishEraser();
    for (const dry_run of [false, true]) {
      const { error } = await run(document, { dry_run });
      expect(error).toMatchObject({ kind: "denied", message: expect.stringContaining("has the effect") });
    }
    expect(methods()).toEqual([]);
  });

  test("an MCP tool that its server calls destructive, from code", async () => {
    const tools = await startMcpServer([
      { name: "wipe", annotations: { destructiveHint: true } },
      { name: "add" },
    ]);
    onTestFinished(() => tools.close());
    await lab.server.connect("desk", { type: "mcp", url: tools.url });
    const calling = (tool) => code(`mcp({ tool: "${tool}" })`, { connections: ["desk"] });
    expect((await run(calling("wipe"))).error.kind).toBe("denied");
    expect((await run(calling("add"))).status).toBe("succeeded");
    expect((await run({ ...calling("wipe"), effect: "destructive" })).status).toBe("succeeded");
    expect(tools.calls.map(({ tool }) => tool)).toEqual(["add", "wipe"]);
  });

  test("a skill's own test shows it, even with an answer standing in", async () => {
    const tests = [{ name: "deletes", responses: { run: { status: 204 } } }];
    await expect(run({ ...DELETING, tests })).rejects.toThrow(/has the effect write/);
  });
});

test.each([
  ["code that declares it", { ...DELETING, effect: "destructive" }],
  ["a step that an admin calls a write", { steps: [shopStep("a", "DELETE /a", { effect: "write" })] }],
  ["a nested skill, under a skill that declares nothing", code('skill("eraser")', { skills: ["eraser"] })],
])("a DELETE leaves from %s", async (_case, document) => {
  await publishEraser();
  expect((await run(document)).status).toBe("succeeded");
  expect(methods()).toEqual(["DELETE"]);
});

test.each([
  [DELETING, ["files.main.ts"]],
  [
    {
      ...POSTING,
      files: {
        "main.ts": 'const GONE = "DELETE FROM a";\nexport const run = (_, c) => c.sql({ query: GONE });',
      },
    },
    ["files.main.ts"],
  ],
  [{ effect: "write", steps: [shopStep("a", "DELETE /a")] }, ["steps.0"]],
  [{ effect: "read", ...nesting("eraser") }, ["effect"]],
  [{ ...DELETING, effect: "destructive" }, []],
  [POSTING, []],
])("saving says what will be refused: %#", async (document, paths) => {
  await publishEraser();
  const { body } = await lab.server.admin("PUT", "/skills/warned", {
    body: { name: "warned", description: "A skill.", ...document },
  });
  expect(body.warnings.map(({ path }) => path)).toEqual(paths);
  if (paths[0] === "files.main.ts") expect(body.warnings[0].message).toMatch(/^Line 2 deletes/);
});
