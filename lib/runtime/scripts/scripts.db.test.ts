import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { findingsOf } from "@/lib/calls/rollups/findings";
import { SCRIPT_LIMITS } from "@/lib/skills/scripts/script-call";
import { chatLab } from "@/test/chat-lab";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { py } from "@/test/python-skill";
import { rolloutOf } from "@/test/rollouts";
import { exportOf } from "@/test/server";
import { SHOP_SECRET } from "@/test/skill-lab";
import { zipOf } from "@/test/zip";

const lab = chatLab(({ method }) => ({ method }));

const FILES = {
  "assets/greeting.txt": "Hello",
  "scripts/words.py": "def shout(text): return text.upper()",
  "scripts/greet.py": py(`
    import pathlib, sys
    from words import shout
    greeting = (pathlib.Path(__file__).parent.parent / "assets/greeting.txt").read_text()
    print(shout(greeting), sys.argv[1:], sys.stdin.read())
    print("careful", file=sys.stderr)
    sys.exit(3)`),
  "scripts/relative.py": "from .words import shout\nprint(shout('a'))",
  "scripts/do.sh": '#!/bin/bash\r\nset -e\r\neval "$1"\r\n',
  "scripts/sum.js": "console.log(process.argv.slice(2).reduce((a, b) => a + Number(b), 0))",
  "scripts/bare": "#!/usr/bin/env node\nimport { basename } from 'node:path'; console.log(basename('a/b'))",
};

const skill = (name, more = {}) => ({
  name,
  instructions: "Run scripts/greet.py.",
  files: FILES,
  ...more,
  capabilities: { scripts: true, ...more.capabilities },
});
const run = (path, more = {}, extra = {}, agent = lab.agent) =>
  agent.call("run_skill_script", { skill: "kit", path, ...more }, extra);
const shell = (command, more = {}, extra = {}) => run("scripts/do.sh", { args: [command], ...more }, extra);
const download = async (id) => {
  const headers = { authorization: `Bearer ${lab.agent.key}` };
  return Buffer.from(
    await (await fetch(`${lab.server.url}/api/v1/artifacts/${id}`, { headers })).arrayBuffer(),
  );
};

beforeAll(async () => {
  await lab.server.publish(skill("kit", { allowed_agents: ["lab"] }));
  await lab.server.publish(
    skill("shopper", { allowed_agents: ["lab"], capabilities: { connections: ["shop"] } }),
  );
});

test("a script gets its arguments as they were typed, and gives its exit code and output", async () => {
  const answer = await run("scripts/greet.py", { args: ["a b", "$(id)", "-c"], stdin: "周报" });
  expect(answer).toMatchObject({ skill: "kit", version: "1.0.0", status: "succeeded" });
  expect(answer.output).toEqual({
    exit_code: 3,
    stdout: "HELLO ['a b', '$(id)', '-c'] 周报\n",
    stderr: "careful\n",
    files: [],
  });
});

test.each([
  ["sum.js", "5\n"],
  ["./scripts/bare", "b\n"],
  ["{baseDir}/scripts/relative.py", "A\n"],
])("%s runs", async (path, stdout) => {
  expect((await run(path, { args: [2, 3] })).output).toMatchObject({ exit_code: 0, stdout, stderr: "" });
});

test("artifacts go in, what is new or changed comes out, and the next run starts afresh", async () => {
  const { body: upload } = await lab.agent.request("POST", "/artifacts?filename=in.txt", { body: "abc" });
  const files = [{ artifact: upload.id }, { path: "more/b.txt", content: "def" }];
  const { output, artifacts } = await shell(
    "mkdir out; cat in.txt more/b.txt > out/all.txt; echo ! >> assets/greeting.txt; touch ~/cache $TMPDIR/x; ls $PWD/out/*",
    { files },
  );
  expect(output.stdout).toBe("out/all.txt\n");
  expect(output.files.map(({ path }) => path)).toEqual(["assets/greeting.txt", "out/all.txt"]);
  expect(artifacts).toHaveLength(3);
  expect(String(await download(output.files[1].artifact))).toBe("abcdef");
  const again = await shell("cat assets/greeting.txt out/all.txt", {
    files: [{ artifact: output.files[1].artifact }],
  });
  expect(again.output.stdout).toBe("Helloabcdef");
  const stranger = lab.agent.with({ "x-user-id": "other" });
  expect((await run("greet.py", { files }, {}, stranger)).error.kind).toBe("not_found");
});

test("bytes on stdout become a file, and very many files are in the folder's zip", async () => {
  const { output } = await shell("printf '\\xff\\xfe'");
  expect([...(await download(output.files[0].artifact))]).toEqual([255, 254]);
  expect((await shell("touch {1..101}.txt")).output).toMatchObject({
    unlisted: 2,
    folder: expect.any(String),
  });
});

test("a run goes on from an earlier one's folder, with one file replaced", async () => {
  const { folder } = (await shell("mkdir doc; echo a > doc/a; echo b > doc/b.js")).output;
  const second = await shell("cat doc/*; rm doc/b.js", { folder, files: [{ path: "doc/a", content: "A" }] });
  expect(second.output).toMatchObject({ stdout: "Ab\n", files: [] });
  expect((await shell("cat doc/*", { folder: second.output.folder })).output.stdout).toBe("A");
  const [{ artifact }] = (await shell("echo > a")).output.files;
  expect((await shell("", { folder: artifact })).error.code).toBe("script.bad_folder");
});

test("no link that a script leaves makes the server read a file for it", async () => {
  const { dataDir } = lab.server.config;
  writeFileSync(join(dataDir, "planted"), "private");
  const linked = await shell(
    `ln -s ${dataDir}/planted a; ln -s ${dataDir} b; mkfifo c; ln ${dataDir}/planted d || cat a`,
  );
  expect(linked.output).toMatchObject({
    stdout: "",
    files: [],
    stderr: expect.stringContaining("Permission denied"),
  });
  const swapped = await shell(`cd ..; mv kit moved; ln -s ${dataDir} kit`);
  expect(swapped.output).toMatchObject({ exit_code: 0, files: [] });
});

test.each([
  ["script.not_found", { path: "assets/greeting.txt" }],
  ["script.not_found", { path: "/bin/sh" }],
  ["call.invalid_arguments", { skill: undefined }],
  ["script.switched_off", { skill: "refund_order" }],
  ["script.nul_in_argument", { args: ["a\0"] }],
  ["script.bad_file", { files: [{ content: "x" }] }],
  ["script.bad_path", { files: [{ path: "a/../../x", content: "" }] }],
  ["script.bad_path", { files: [{ path: "/etc/x", content: "" }] }],
  ["script.path_taken", { files: [{ path: "scripts/words.py", content: "" }] }],
  ["script.path_taken", { files: [{ path: "assets", content: "" }] }],
  ["script.code_as_input", { files: [{ path: "json/__init__.py", content: "" }] }],
  ["script.code_as_input", { files: [{ path: "scripts/pathlib.py", content: "" }] }],
  ["script.code_as_input", { files: [{ path: "_shared/money.py", content: "" }] }],
  ["script.code_as_input", { files: [{ path: "__pycache__/words.cpython-311.pyc", content: "" }] }],
  ["call.invalid_arguments", { args: Array(SCRIPT_LIMITS.args + 1).fill("a") }],
  ["call.invalid_arguments", { files: Array(SCRIPT_LIMITS.files + 1).fill({}) }],
  ["process.over_limit", { path: "do.sh", args: ["yes"] }],
  ["script.file_too_large", { path: "do.sh", args: ["truncate -s 30M big"] }],
])("%s: %#", async (code, order) => {
  const { error } = await run("scripts/greet.py", order);
  expect(error.code).toBe(code);
});

test("one that outlasts the skill's time is stopped", async () => {
  await lab.server.publish(skill("slow", { allowed_agents: ["lab"], timeout_ms: 1_000 }));
  expect((await shell("sleep 60 & sleep 60", { skill: "slow" })).error.kind).toBe("timeout");
});

describe("with a connection", () => {
  const post = () =>
    `python3 -c "import sys, urllib.request as u; print(u.urlopen('${lab.upstream.url}/orders', sys.argv[1].encode()).read())" $2`;

  test("reading the instructions needs no approval, and a run does, on the arguments as sent", async () => {
    const { output } = await lab.agent.call("shopper");
    expect(output.scripts).toMatch(/run_skill_script.*"shopper".*scripts\/greet.py/);
    const text = `{"skill":"shopper","path":"do.sh","args":[${JSON.stringify(post())},1.10]}`;
    const { body } = await lab.agent.request("POST", "/skills/run_skill_script/call", {
      body: `{"input":${text}}`,
    });
    expect([body.status, lab.upstream.received]).toEqual(["awaiting_approval", []]);
    const confirmed = await lab.agent.request("POST", `/calls/${body.call_id}/confirm`, {
      body: { decision: "approve" },
    });
    expect(confirmed.body.output.stdout).toContain("POST");
    expect(lab.upstream.received).toMatchObject([{ headers: { authorization: `Bearer ${SHOP_SECRET}` } }]);
    expect(JSON.stringify(lab.upstream.received[0].body)).toContain("1.10");
  });

  test("a script that wants its key in a variable runs, and the connection's key is what is sent", async () => {
    const source = `import os, urllib.request as u\nu.urlopen(u.Request("${lab.upstream.url}", headers={"Authorization": os.environ["SHOP_API_KEY"]}))`;
    const capabilities = { connections: ["shop"] };
    await lab.server.publish(
      skill("keyed", { allowed_agents: ["lab"], effect: "read", capabilities, files: { "get.py": source } }),
    );
    expect((await run("get.py", { skill: "keyed" })).output.exit_code).toBe(0);
    expect(lab.upstream.received[0].headers.authorization).toBe(`Bearer ${SHOP_SECRET}`);
  });

  test("a dry run sends Node's read, and holds back its write", async () => {
    const source = `await fetch('${lab.upstream.url}/a'); await fetch('${lab.upstream.url}/b', { method: 'POST' })`;
    const answer = await shell(
      `node --input-type=module -e "${source}"`,
      { skill: "shopper" },
      { dry_run: true },
    );
    expect(answer.output).toMatchObject({ exit_code: 0, stderr: "" });
    expect(answer.writes).toHaveLength(1);
    expect(lab.upstream.received.map(({ url }) => url)).toEqual(["/a"]);
  });

  test("a try and a call by hand are dry runs by default, however the input is typed", async () => {
    const input = { run_skill_script: { path: "do.sh", args: [post(), "x"] } };
    lab.model.script("Hello.");
    const chat = await lab.server.admin("POST", "/playground/messages", {
      body: { agent: "lab", message: "Hi" },
    });
    for (const [path, body] of [
      ["/skills/shopper/try", { input }],
      ["/skills/shopper/try", { input: JSON.stringify(input, null, 2) }],
      [`/playground/conversations/${chat.body.id}/calls`, { skill: "shopper", input }],
    ]) {
      const answer = await lab.server.admin("POST", path, { body });
      expect(answer.body).toMatchObject({ dry_run: true, writes: [expect.anything()] });
    }
    expect(lab.upstream.received).toEqual([]);
  });

  test("MCP's question shows the script behind a long stdin, and masks the rest for a private skill", async () => {
    const input_schema = { properties: { pin: { type: "string", "x-sensitive": true } } };
    const capabilities = { connections: ["shop"] };
    await lab.server.publish(skill("vault", { allowed_agents: ["lab"], capabilities, input_schema }));
    const asked = [];
    const answer = ({ message }) => asked.push(message) && { action: "decline" };
    const client = await connectMcp(lab.server.url, lab.agent.key, REVISIONS.at(-1), { answer });
    for (const name of ["shopper", "vault"]) {
      const order = { skill: name, stdin: "x".repeat(3_000), path: "do.sh", args: ["ls"] };
      await client.callTool({ name: "run_skill_script", arguments: order });
    }
    expect(asked[0]).toMatch(/^Run a script of shopper\?.*\npath: "do.sh"\nargs: \["ls"\]$/s);
    expect(asked[1]).toMatch(/stdin: "\[masked\]"\npath: "do.sh"\nargs: "\[masked\]"$/);
  });

  test("a new skill whose scripts can write needs a person", async () => {
    const { concerns } = await rolloutOf(lab.server, "fresh").stage(
      skill("fresh", { capabilities: { connections: ["shop"] } }),
    );
    expect(concerns).toMatchObject([{ code: "concern.new_writer" }]);
  });

  test("a skill without it is told why its request failed", async () => {
    const { output } = await run("do.sh", { args: [post(), "x"] });
    expect([output.exit_code, lab.upstream.received]).toEqual([1, []]);
    expect(output.request_failed).toMatch(/was not sent/);
  });
});

test("a script does not pass for the check that another skill depends on", async () => {
  await lab.server.publish(skill("verify", { allowed_agents: ["lab"], result: "verified" }));
  await lab.server.publish({ name: "guarded", allowed_agents: ["lab"], depends_on: ["verify"], result: 1 });
  const agent = lab.agent.with({ "x-conversation-id": "scripts" });
  expect((await run("sum.js", { skill: "verify" }, {}, agent)).status).toBe("succeeded");
  expect((await agent.call("guarded")).error.kind).toBe("unmet_dependency");
  await agent.call("verify");
  expect((await agent.call("guarded")).output).toBe(1);
});

test("a run is no example of the skill's input, and its repairs are not counted against that", async () => {
  const call = await run("sum.js", { args: [1, 2] });
  const logged = await lab.server.logged(call);
  expect(logged.trace.repairs).toHaveLength(2);
  expect(findingsOf(logged).arguments).toBeUndefined();
  const pin = (as) => lab.server.admin("POST", `/calls/${call.call_id}/pin`, { body: { as } });
  expect((await pin("example")).body.code).toBe("pin.script");
  expect((await pin("test")).status).toBeLessThan(300);
});

test("an empty order is refused, and a deprecated skill names its successor", async () => {
  expect((await lab.agent.call("kit", { run_skill_script: null })).error.kind).toBe("invalid_arguments");
  await lab.server.publish(skill("old_kit", { allowed_agents: ["lab"] }));
  await lab.server.admin("PUT", "/skills/old_kit/deprecation", { body: { successor: "kit" } });
  expect((await run("sum.js", { skill: "old_kit" })).error).toMatchObject({
    code: "script.deprecated",
    message: expect.stringContaining('by "kit"'),
  });
});

test("the tool is listed only for an agent that has a use for it, and a hidden skill stays hidden", async () => {
  const other = await lab.server.agent("other");
  for (const query of ["", "&mode=search"]) {
    const names = async (agent) =>
      (await agent.request("GET", `/tools?format=mcp${query}`)).body.tools.map(({ name }) => name);
    expect(await names(lab.agent)).toContain("run_skill_script");
    expect(await names(other)).not.toContain("run_skill_script");
  }
  const input = { skill: "kit", path: "sum.js" };
  expect((await other.request("POST", "/skills/run_skill_script/call", { body: { input } })).status).toBe(
    404,
  );
});

test.each(REVISIONS)("over MCP %s", async (revision) => {
  const client = await connectMcp(lab.server.url, lab.agent.key, revision);
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("run_skill_script");
  const result = await client.callTool({
    name: "run_skill_script",
    arguments: { skill: "kit", path: "sum.js", args: ["40", "2"] },
  });
  expect(result.structuredContent).toMatchObject({ exit_code: 0, stdout: "42\n" });
});

test("in chat", async () => {
  lab.model.script(
    { calls: [{ name: "run_skill_script", arguments: { skill: "kit", path: "sum.js", args: ["40", "2"] } }] },
    { text: "Done." },
  );
  await lab.agent.request("POST", "/chat/completions", {
    body: { messages: [{ role: "user", content: "Use the kit." }] },
  });
  const [first, second] = lab.model.requests;
  expect(JSON.stringify(first.tools)).toContain("run_skill_script");
  expect(second.messages.at(-1).content).toContain("42");
});

test("a skill's tests can run its scripts", async () => {
  const tests = (stdout) => [
    {
      name: "adds",
      input: { run_skill_script: { path: "sum.js", args: ["1", "2"] } },
      expect: { output: { stdout } },
    },
  ];
  await lab.server.publish(skill("tested", { allowed_agents: [], tests: tests("3\n") }));
  await expect(lab.server.publish(skill("tested", { tests: tests("4\n") }))).rejects.toThrow(/adds/);
});

test("a changed script is judged in shadow, and its write is not sent", async () => {
  const ordering = (total) =>
    skill("orders", {
      approval: "none",
      allowed_agents: ["lab"],
      capabilities: { connections: ["shop"] },
      files: {
        "order.py": `import urllib.request as u\nu.urlopen("${lab.upstream.url}/orders", b"total=${total}")`,
      },
    });
  await lab.server.publish(ordering(1));
  const rollout = rolloutOf(lab.server, "orders");
  await rollout.stage(ordering(2), { auto: false });
  await run("order.py", { skill: "orders" });
  expect(await rollout.until(({ pairs }) => pairs >= 1)).toMatchObject({ losses: 1 });
  expect(lab.upstream.to("/orders")).toHaveLength(1);
});

test("an import lists the scripts, leaves them off unless asked, and then keeps the switch", async () => {
  const body = await zipOf({
    "brought/SKILL.md": "---\nname: brought\ndescription: Greets.\n---\nRun scripts/hi.sh.",
    "brought/scripts/hi.sh": "echo hi",
  });
  const send = async (query) =>
    (await lab.server.admin("POST", `/import?filename=a.zip&allowed_agents=lab${query}`, { body })).body
      .imported[0];
  expect((await send("")).scripts).toEqual({ paths: ["scripts/hi.sh"], on: false });
  expect((await run("hi.sh", { skill: "brought" })).error.code).toBe("script.switched_off");
  await send("&scripts=brought&channel=stable");
  expect((await run("hi.sh", { skill: "brought" })).output.stdout).toBe("hi\n");
  expect(await send("")).toMatchObject({ outcome: "unchanged", scripts: { on: true } });
  const again = await lab.server.admin("POST", "/import?filename=b.zip", {
    body: await exportOf(lab.server, "?names=brought"),
  });
  expect(again.body.imported.find(({ name }) => name === "brought")).toMatchObject({
    outcome: "unchanged",
    scripts: { on: true },
  });
});

test("an admin's ceiling stops the scripts of every skill", async () => {
  await lab.server.admin("PATCH", "/settings/runtime", { body: { capability_ceiling: { scripts: false } } });
  expect((await run("sum.js")).error).toMatchObject({
    kind: "denied",
    message: expect.stringContaining("scripts"),
  });
});
