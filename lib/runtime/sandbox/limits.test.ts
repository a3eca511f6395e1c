import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { Sandbox } from "./sandbox";

const signal = new AbortController().signal;
const opened = [];
afterEach(() => Promise.all(opened.splice(0).map((sandbox) => sandbox.close())));

function open(options = {}) {
  const sandbox = new Sandbox(options);
  opened.push(sandbox);
  const run = (code, rest = {}) => {
    const files = { "main.ts": `export async function run(input, ctx) { ${code} }` };
    const defaults = { shared: {}, exportName: "run", argument: {}, context: {}, host: async () => null };
    return sandbox.run({ ...defaults, files, signal, depth: 0, ...rest });
  };
  return { sandbox, run };
}

/** A host that keeps every call waiting until it is opened. */
function gate() {
  let release = (_answer) => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const host = vi.fn(() => released);
  const reached = (count) => vi.waitFor(() => expect(host).toHaveBeenCalledTimes(count), 30_000);
  return { host, reached, release };
}

const failureOf = (promise) =>
  promise.then(
    (value) => expect.fail(`Gave ${value}`),
    (error) => error,
  );

describe("a hog costs one call, and a run that waits on the same thread survives it", () => {
  const shared = {};
  afterAll(() => Promise.all(Object.values(shared).map((sandbox) => sandbox.close())));

  test.each([
    ["timeout", "for (;;) try { for (;;); } catch {}"],
    ["timeout", "await ctx.recall('a'); for (;;) await 0"],
    ["timeout", "await ctx.recall('a'); const a = new Float64Array(1e6); for (;;) a.sort()"],
    ["timeout", "/(a+)+b/.test('a'.repeat(60))"],
    ["timeout", "for (;;) { await ctx.recall('a'); for (const t = Date.now(); Date.now() - t < 50; ); }"],
    ["limit", "const all = []; for (;;) all.push(new Uint8Array(1e6))"],
    ["limit", "const all = []; for (;;) try { all.push({ text: 'x'.repeat(999) + all.length }) } catch {}"],
    ["limit", "let all; for (;;) all = { all, list: [1, 2, 3] }"],
    ["limit", "new ArrayBuffer(2 ** 31 - 1)"],
    ["limit", "let text = 'x'; for (;;) text += text"],
    ["limit", "const f = () => f() + 1; f()"],
    ["limit", "const f = async () => await f(); await f()"],
    ["limit", "JSON.parse('['.repeat(1e6))"],
    ["limit", "eval('('.repeat(1e5))"],
    ["limit", "let a = []; for (let i = 0; i < 300; i++) a = [a]; return a"],
    ["limit", "return Array(9).fill('x'.repeat(1 << 20))"],
    ["limit", "await ctx.remember('k', Array(9).fill('x'.repeat(1 << 20)))"],
    ["limit", "for (;;) try { ctx.recall('a') } catch {}"],
    ["limit", "for (;;) setTimeout(() => {}, 1e6)"],
    ["internal", "await new Promise(() => {})"],
    ["internal", "const a = {}; a.a = a; return a"],
  ])("%s: %s", async (kind, code) => {
    shared[kind] ??= new Sandbox({ codeThreads: 1, codeCpuMs: kind === "timeout" ? 1_000 : 30_000 });
    const start = (text, host) => {
      const files = { "main.ts": `export async function run(input, ctx) { ${text} }` };
      const rest = { shared: {}, exportName: "run", argument: {}, context: {}, signal, depth: 0 };
      return shared[kind].run({ ...rest, files, host });
    };
    const { host, reached, release } = gate();
    const neighbour = start("return ctx.http()", host);
    await reached(1);
    expect(await failureOf(start(code, async () => null))).toMatchObject({ kind });
    release("fine");
    expect(await neighbour).toBe("fine");
  });
});

test("ordinary recursion and data fit, and an answer that does not is a limit", async () => {
  const { run } = open();
  expect(await run("const f = (n) => (n ? f(n - 1) + 1 : 0); return f(2000)")).toBe(2000);
  expect(await run("return (await ctx.http()).length", { host: async () => "x".repeat(1e7) })).toBe(1e7);
  expect((await failureOf(run("await ctx.http()", { host: async () => "x".repeat(7e7) }))).kind).toBe(
    "limit",
  );
});

test("other code and expressions finish while many hogs run, and an abort stops the hogs", async () => {
  const { sandbox, run } = open({ codeCpuMs: 120_000, expressionCpuMs: 120_000, codeThreads: 2 });
  const controller = new AbortController();
  const hogs = [1, 2, 3, 4].flatMap(() => [
    failureOf(run("for (;;);", { signal: controller.signal })),
    failureOf(sandbox.evaluate(["(() => { for (;;); })()"], {}, controller.signal)),
  ]);
  expect(await run("return 1")).toBe(1);
  expect(await sandbox.evaluate(["1 + 1"], {}, signal)).toEqual([2]);

  controller.abort("enough");
  expect(new Set(await Promise.all(hogs))).toEqual(new Set(["enough"]));
  // This needs a thread for heavy work, so the hogs must have left theirs.
  const host = vi.fn(async () => null);
  await run("ctx.remember('once', 1); for (const t = Date.now(); Date.now() - t < 400; );", { host });
  expect(host).toHaveBeenCalledTimes(1);
});

test("an endless expression times out", async () => {
  const { sandbox } = open({ expressionCpuMs: 200 });
  expect((await failureOf(sandbox.evaluate(["(() => { for (;;); })()"], {}, signal))).kind).toBe("timeout");
  const patient = open({ expressionCpuMs: 30_000 }).sandbox;
  expect((await failureOf(patient.evaluate(["(function f() { f() })()"], {}, signal))).kind).toBe("limit");
});

test("an aborted run makes no further call", async () => {
  const { run } = open();
  const { host, reached, release } = gate();
  const controller = new AbortController();
  const failure = failureOf(run("await ctx.http(); await ctx.email()", { host, signal: controller.signal }));
  await reached(1);
  controller.abort("stop");
  release(null);
  expect(await failure).toBe("stop");
  expect(await failureOf(run("await ctx.http()", { host, signal: controller.signal }))).toBe("stop");
  await run("return 1");
  expect(host).toHaveBeenCalledTimes(1);
});

test("100 runs wait together on few threads, and waiting is not CPU time", async () => {
  const { sandbox, run } = open({ codeCpuMs: 1000 });
  const { host, reached, release } = gate();
  const runs = Array.from({ length: 100 }, (_, n) =>
    run(`await ctx.http(); return [${n}, Math.random()]`, { host }),
  );
  await reached(100);
  await sleep(1100);
  expect(sandbox.threadCount).toBeLessThanOrEqual(8);
  release(null);
  const results = await Promise.all(runs);
  expect(results.map(([n]) => n)).toEqual([...runs.keys()]);
  expect(new Set(results.map(([, random]) => random)).size).toBe(100);
});

test("waiting runs cannot hold memory without bound", async () => {
  const { run } = open({ codeThreads: 1 });
  const { host, reached, release } = gate();
  const code =
    "await new Promise((r) => setTimeout(r)); const a = new Uint8Array(55e6); await ctx.http(); return a.length";
  const holders = [1, 2, 3].map(() => run(code, { host }));
  await reached(3);
  const late = [1, 2].map(() => run(code, { host }));
  expect((await failureOf(Promise.race(late))).message).toContain("too much memory together");
  release(null);
  expect(await Promise.all(holders)).toEqual([55e6, 55e6, 55e6]);
});

test("nested runs go ahead when every place is taken, and a full queue refuses", async () => {
  const { sandbox, run } = open({ codeThreads: 1, maxRuns: 1, maxQueued: 1 });
  const nest = (depth) =>
    run("return 1 + (await ctx.skill('next'))", {
      depth,
      host: async () => (depth < 4 ? nest(depth + 1) : (await sandbox.runScript("10", null, signal)).value),
    });
  const [first, second, third] = [nest(0), nest(0), nest(0)];
  expect((await failureOf(third)).kind).toBe("limit");
  expect([await first, await second]).toEqual([15, 15]);
});

test("the watchdog replaces a thread that stays silent", async () => {
  // A negative allowance makes it fire before the thread's own deadline does.
  const { run } = open({ codeThreads: 1, codeCpuMs: 60_000, watchdogMs: -59_000 });
  const failure = await failureOf(run("await ctx.recall('a'); for (;;);"));
  expect(failure).toMatchObject({ kind: "timeout", message: expect.stringContaining("stuck") });
  expect(await run("return 1")).toBe(1);
});

test("threads start on first use and retire when idle", async () => {
  const { sandbox, run } = open({ idleMs: 100 });
  expect(sandbox.threadCount).toBe(0);
  await run("return 1");
  expect(sandbox.threadCount).toBeGreaterThan(0);
  await vi.waitFor(() => expect(sandbox.threadCount).toBe(0), 10_000);
  expect(await run("return 2")).toBe(2);
});

test("closing fails what is in progress and what comes later", async () => {
  const { sandbox, run } = open();
  const { host, reached } = gate();
  const waiting = failureOf(run("await ctx.http()", { host }));
  await reached(1);
  await sandbox.close();
  expect((await waiting).message).toContain("shutting down");
  expect((await failureOf(run("return 1"))).message).toContain("shutting down");
});

test("a process waits for its run, and not for idle threads", async () => {
  const script = `import { Sandbox } from "./lib/runtime/sandbox/sandbox.ts";
    console.log(await new Sandbox({ idleMs: 600000 }).evaluate(["6 * 7"], {}, new AbortController().signal));`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 50_000 });
  expect(stdout).toContain("42");
});
