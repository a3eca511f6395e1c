import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "@/test/eventually";
import { pythonSkill } from "@/test/python-skill";
import { skillLab } from "@/test/skill-lab";
import { PYTHON_LIMITS } from "./limits";
import { Nurseries } from "./nurseries";
import { PythonRunner } from "./python-runner";

let letGo = () => {};
const lab = skillLab((request) =>
  request.url.startsWith("/hold")
    ? new Promise((resolve) => {
        letGo = () => resolve({});
      })
    : request,
);

const publish = (name, source, more = {}) =>
  lab.server.publish({ effect: "read", ...pythonSkill(name, source, more) });

const SHOP = { capabilities: { connections: ["shop"] } };

test("each call starts with fresh state", async () => {
  await publish(
    "stateful",
    `
    import json, os, random, tempfile
    calls = []
    def run(params, context):
        calls.append(1)
        found = [len(calls), hasattr(json, "mark"), os.path.exists("left"), "LEFT" in os.environ]
        json.mark = os.environ["LEFT"] = "1"
        open("left", "w").close()
        return {"found": found, "random": random.random(), "is_own": tempfile.gettempdir() == os.getcwd()}`,
  );
  const outputs = [];
  for (const _ of range(4)) outputs.push((await lab.agent.call("stateful")).output);
  for (const output of outputs)
    expect(output).toMatchObject({ found: [1, false, false, false], is_own: true });
  expect(new Set(outputs.map(({ random }) => random)).size).toBe(4);
});

test("a call sees nothing of the data folder, of another skill, or of a call beside it", async () => {
  await publish(
    "holder",
    `
    import os
    def run(params, context):
        open("note", "w").write("private")
        context.http(path="/hold", query={"pid": os.getpid(), "scratch": os.getcwd(), "code": __file__})
        return open("note").read()`,
    SHOP,
  );
  await publish(
    "prier",
    `
    import os, signal
    def run(params, context):
        pid, reached = int(params["pid"]), []
        for source in [
            'open(params["secret"])', 'open(params["code"])', 'open(params["scratch"] + "/note")', 'os.listdir("..")',
            'os.chmod(params["scratch"] + "/note", 0)', 'os.kill(pid, signal.SIGKILL)', 'os.killpg(pid, signal.SIGKILL)',
            'os.kill(os.getppid(), signal.SIGKILL)', 'open(f"/proc/{pid}/environ")', 'open(f"/proc/{os.getppid()}/mem")',
            'open(__file__, "a")', 'open(os.path.dirname(__file__) + "/../.compiled", "a")', 'open(os.__file__, "a")',
        ]:
            try:
                eval(source)
                reached.append(source)
            except PermissionError:
                pass
        return {"reached": reached, "variables": [name for name in os.environ if name.startswith(("SKILLYARD", "VITEST"))]}`,
  );
  const secret = join(lab.server.config.dataDir, "planted");
  writeFileSync(secret, "");
  const holding = lab.agent.call("holder");
  const held = await eventually(() => new URL(lab.upstream.to("/hold")[0].url, "http://shop").searchParams);
  const { output } = await lab.agent.call("prier", { ...Object.fromEntries(held), secret });
  letGo();
  expect(output).toEqual({ reached: [], variables: ["SKILLYARD_PROXY"] });
  expect((await holding).output).toBe("private");
  await eventually(() => expect(existsSync(held.get("scratch"))).toBe(false));
  expect(existsSync(`/proc/${held.get("pid")}`)).toBe(false);
});

test.each([
  ["timeout", "timeout.skill", "while True: pass", { timeout_ms: 1_000 }],
  ["limit", "memory", 'held = [b"x" * 10_000_000 for _ in range(70)]; time.sleep(20)'],
  ["limit", "memory", "bytearray(10 ** 11)"],
  ["limit", "processes", 'held = [subprocess.Popen(["sleep", "20"]) for _ in range(40)]; time.sleep(20)'],
  ["limit", "on disk", 'open("large", "wb").truncate(10 ** 9)'],
  ["limit", "on disk", 'for name in "ab": open(name, "wb").truncate(200_000_000)'],
  ["limit", "printed", 'while True: print("x" * 100_000)'],
  ["limit", "code.result_too_large", 'return "x" * 9_000_000'],
  ["limit", "code.sent_too_much", 'context.remember("key", "x" * 9_000_000)'],
  ["limit", "code.too_many_calls", 'while True: context.template("")'],
  ["limit", "code.value_too_deep", 'return json.loads("[" * 300 + "]" * 300)'],
  ["internal", "python.died", "ctypes.string_at(0)"],
  ["internal", "python.garbled", 'context._channel.send_written(b"}\\n"); time.sleep(20)'],
  ["internal", "SystemExit", "raise SystemExit(2)"],
])("%s (%s) ends that call alone: %s", async (kind, cause, line, more = {}) => {
  await publish("good", "def run(params, context): return 1");
  await publish("greedy", `import ctypes, json, subprocess, time\ndef run(params, context):\n ${line}`, more);
  const [failed, beside] = await Promise.all([lab.agent.call("greedy"), lab.agent.call("good")]);
  const { error } = (await lab.server.logged(failed)).trace;
  expect(error.kind).toBe(kind);
  expect(`${error.code} ${error.message}`).toContain(cause);
  expect([beside.output, (await lab.agent.call("good")).output]).toEqual([1, 1]);
});

test("more calls than there are places all end, each with its own answer", async () => {
  await publish("echo", 'def run(params, context): return params["n"]');
  const numbers = range(PYTHON_LIMITS.running + 10);
  const answers = await Promise.all(numbers.map((n) => lab.agent.call("echo", { n })));
  expect(answers.map(({ output }) => output)).toEqual(numbers);
});

test("a warm process that is killed is replaced", async () => {
  await publish("parent", "import os\ndef run(params, context): return os.getppid()");
  const { output: first } = await lab.agent.call("parent");
  process.kill(first, "SIGKILL");
  await eventually(() => expect(existsSync(`/proc/${first}`)).toBe(false));
  expect((await lab.agent.call("parent")).output).toBeGreaterThan(1);
});

test("only a few warm processes are kept, and one that has a call finishes it", async () => {
  const { confinement, environments } = lab.server.services;
  const environment = await environments.of(undefined, new AbortController().signal);
  const nurseries = new Nurseries(confinement, lab.server.services.relay);
  onTestFinished(() => nurseries.close());
  const use = (n, work) => nurseries.use({ environment, preloads: [`package_${n}`], forks: true }, work);
  const others = [];
  const first = await use(0, async (busy) => {
    for (const n of range(1, PYTHON_LIMITS.warm + 2)) others.push(await use(n, async (nursery) => nursery));
    await busy.take().ready;
    return busy;
  });
  const spent = () => [first, ...others].map(({ isSpent }) => isSpent);
  await eventually(() => expect(spent()).toEqual([true, true, ...Array(PYTHON_LIMITS.warm).fill(false)]));
});

test("where a sandbox cannot be narrowed, each call has a warm process to itself", async () => {
  const { services } = lab.server;
  const python = new PythonRunner(services, false);
  const { run } = services.python;
  services.python.run = (...args) => python.run(...args);
  onTestFinished(() => Object.assign(services.python, { run }) && python.close());
  await publish(
    "alone",
    'import os\ndef run(params, context):\n print(open("a", "x").name)\n return os.getppid()',
  );
  const answers = await Promise.all(range(3).map(() => lab.agent.call("alone")));
  expect(answers.map(({ status }) => status)).toEqual(Array(3).fill("succeeded"));
  expect(new Set(answers.map(({ output }) => output)).size).toBe(3);
});

test("syntax errors are Python's own, and no code runs to find them", async () => {
  const errors = await lab.server.services.python.compile({
    "fine.py": "raise SystemExit\nmatch 1:\n    case _: pass",
    "lib/bad.py": "x = 1\nreturn x",
    "notes.txt": "not Python (",
  });
  expect(errors).toEqual([{ path: "lib/bad.py", line: 2, column: 1, reason: "'return' outside function" }]);
});
