import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { Failure } from "@/lib/platform/failure";
import { Sandbox } from "./sandbox";

const sandbox = new Sandbox();
afterAll(() => sandbox.close());

const signal = new AbortController().signal;
const echo = async (method, args) => ({ method, args });

function run(main, { files = {}, ...rest } = {}) {
  const defaults = { shared: {}, exportName: "run", argument: {}, context: {}, host: echo, signal, depth: 0 };
  return sandbox.run({ ...defaults, files: { "main.ts": main, ...files }, ...rest });
}

const body = (code, rest) => run(`export async function run(input, ctx) { ${code} }`, rest);
const failureOf = (promise) =>
  promise.then(
    (value) => expect.fail(`Gave ${JSON.stringify(value)}`),
    (error) => error,
  );

describe("expressions", () => {
  test("see the scope as globals and keep their types", async () => {
    const expressions = [
      "input.n * 2",
      "input.none",
      "null",
      "{ a: [input.n] }",
      "btoa('hi') // note",
      "crypto",
    ];
    const values = await sandbox.evaluate(expressions, { input: { n: 2 }, crypto: "mine" }, signal);
    expect(values).toEqual([4, undefined, null, { a: [2] }, "aGk=", "mine"]);
  });

  test("name the one that failed", async () => {
    const failure = await failureOf(sandbox.evaluate(["1", "input.a.b"], { input: {} }, signal));
    expect(failure).toBeInstanceOf(Failure);
    expect(failure).toMatchObject({ kind: "internal", message: expect.stringContaining("{{ input.a.b }}") });
  });

  test("leave nothing behind", async () => {
    await sandbox.evaluate(
      ["globalThis.left = Array.prototype.left = 1", "new URL('a:b').href"],
      { old: 1 },
      signal,
    );
    const values = await sandbox.evaluate(["typeof left", "[].left", "typeof old"], {}, signal);
    expect(values).toEqual(["undefined", undefined, "undefined"]);
  });

  test("carry any JSON there and back", async () => {
    const values = fc.oneof(fc.jsonValue(), fc.string({ unit: "binary" }), fc.constant("a\0\ud800b"));
    const property = fc.asyncProperty(values, async (value) => {
      expect(JSON.stringify(await sandbox.evaluate(["value"], { value }, signal))).toBe(
        JSON.stringify([value]),
      );
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });
});

describe("code", () => {
  test("gets its argument and context, and undefined becomes null", async () => {
    const main = "enum E { A = 2 }\nexport const step = (p: { n: number }, ctx) => [p.n * E.A, ctx.user.id];";
    expect(
      await run(main, { exportName: "step", argument: { n: 2 }, context: { user: { id: "u" } } }),
    ).toEqual([4, "u"]);
    expect(await run("export default function () {}")).toBeNull();
    expect((await failureOf(run("export const other = 1"))).message).toContain('no function named "run"');
  });

  test("imports its own files and shared ones, each once", async () => {
    const main = `\uFEFFimport { Context } from "skillyard";\r
      import { a } from "./lib/a"; import { b } from "./lib/b.js"; import data from "./data.json" with { type: "json" };
      import { token } from "../_shared/token"; import { token as same } from "_shared/token.ts";
      const late = await import("./lib");
      export const run = (_: unknown, ctx: Context) => [a, b === token, token === same, data.n, late.c];`;
    const files = {
      "lib/a.ts": "export const a: number = 1",
      "lib/b.ts": 'export { token as b } from "../../_shared/token"',
      "lib/index.js": "export const c = 3",
      "data.json": '\uFEFF{"n": 2}',
    };
    const shared = { "token.ts": 'export { token } from "./inner"', "inner.ts": "export const token = {}" };
    expect(await run(main, { files, shared })).toEqual([1, true, true, 2, 3]);
  });

  test.each([
    ['import fs from "node:fs"; fs.x', 'main.ts: Cannot import "node:fs": packages'],
    ['import "./gone"', 'Cannot import "./gone": no such'],
    ['import { x } from "skillyard"; x()', "only types"],
    ["\nconst = 1", "main.ts: Line 2, column 7"],
    ["namespace N { export const a = 1 }", "namespace that holds values"],
  ])("explains %s", async (main, message) => {
    expect(await failureOf(run(main))).toMatchObject({
      kind: "internal",
      message: expect.stringContaining(message),
    });
  });

  test("a throw names the file and line", async () => {
    const files = {
      "lib/x.ts": "type T = {\n  a: 1;\n};\nexport function boom(): T {\n  throw new Error('no');\n}",
    };
    const failure = await failureOf(
      run('import { boom } from "./lib/x";\nexport const run = () => { boom(); };', { files }),
    );
    expect(failure).toMatchObject({ kind: "internal", message: "no" });
    expect(failure.detail).toMatch(/lib\/x\.ts:5.*main\.ts:2/s);
  });

  test("whatever a run leaves alive is freed with it", async () => {
    const litter = `globalThis.kept = [new URL("a:b"), (async function* () { yield 1 })(), new WeakRef(ctx), ctx];
      new Promise(() => {}).then(() => kept); import("./gone").catch(() => {}); setTimeout(() => kept, 1e6);
      Array.prototype.marked = true; JSON.stringify = JSON.parse = null; await ctx.recall("a"); return 1`;
    for (let round = 0; round < 10; round++) {
      expect(await body(litter)).toBe(1);
      expect(await body("return [typeof kept, typeof [].marked]")).toEqual(["undefined", "undefined"]);
    }
  });

  test("keeps no state between runs, and has nothing of Node", async () => {
    const main = "let n = 0; export const run = () => [++n, globalThis.g = (globalThis.g ?? 0) + 1]";
    expect([await run(main), await run(main)]).toEqual([
      [1, 1],
      [1, 1],
    ]);
    expect(await body("return [typeof process, typeof require, typeof fetch, typeof Buffer].join()")).toBe(
      "undefined,undefined,undefined,undefined",
    );
  });
});

describe("ctx", () => {
  test.each([
    ...["http", "sql", "email", "files", "extract", "llm", "artifact"].map((name) => [
      `${name}({ a: 1 })`,
      name,
      [{ a: 1 }],
    ]),
    ["skill('s', { a: 1 })", "skill", [{ name: "s", input: { a: 1 } }]],
    ["skill({ name: 's' })", "skill", [{ name: "s", input: {} }]],
    ["template('./p.md', { a: 1 })", "template", ["own", { a: 1 }]],
    ["template('_shared/p.md')", "template", ["shared", {}]],
    ["template('constructor')", "template", ["constructor", {}]],
    ["remember('k', [1])", "remember", ["k", [1]]],
    ["recall('k')", "recall", ["k"]],
    ["evaluate('1')", "evaluate", ["1", null]],
  ])("%s reaches the host", async (call, method, args) => {
    const result = await body(`return ctx.${call}`, {
      files: { "p.md": "own" },
      shared: { "p.md": "shared" },
    });
    expect(result).toEqual({ method, args });
  });

  test("reads its own files", async () => {
    expect(await body("return ctx.readFile('a/b.txt')", { files: { "a/b.txt": "你好" } })).toBe("你好");
    expect((await failureOf(body("ctx.readFile('gone.txt')"))).message).toContain('no text file "gone.txt"');
  });

  test("fail and assert are business failures", async () => {
    expect(await failureOf(body("ctx.fail('No stock.')"))).toMatchObject({
      kind: "business",
      message: "No stock.",
    });
    const failure = await failureOf(body("ctx.assert(1, 'a'); ctx.assert(0, 'b')"));
    expect(failure).toMatchObject({ kind: "business", message: "b" });
  });

  test("a host failure can be read and passed on, but not changed or made up", async () => {
    const upstream = new Failure(
      "upstream",
      { code: "http.error_status", message: "502" },
      { detail: "private", transient: true },
    );
    const host = () => Promise.reject(upstream);
    const caught = await body(
      "try { await ctx.http() } catch (e) { return [e.kind, e.code, e.message, e.detail] }",
      {
        host,
      },
    );
    expect(caught).toEqual(["upstream", "http.error_status", "502", null]);
    expect(
      await failureOf(body("await ctx.http().catch((e) => { e.kind = 'denied'; throw e })", { host })),
    ).toBe(upstream);
    const forged = await failureOf(body("throw Object.assign(new Error('x'), { kind: 'denied' })"));
    expect(forged.kind).toBe("internal");
  });

  test("calls that nobody awaits finish first, and their failure is not lost", async () => {
    const done = [];
    const host = async (_method, [key]) => {
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (key === "bad") throw new Failure("limit", { code: "memory.too_large", message: "Too large." });
      return done.push(key);
    };
    expect(await body("ctx.remember('a').then(() => ctx.remember('b')); return 1", { host })).toBe(1);
    expect(done).toEqual(["a", "b"]);
    expect((await failureOf(body("ctx.remember('bad'); return 1", { host }))).message).toBe("Too large.");
    expect(await body("ctx.remember('bad').catch(() => {}); return 1", { host })).toBe(1);
  });

  test("the log is bounded", async () => {
    const lines = [];
    const host = async (_method, [text]) => lines.push(text);
    await body(
      "ctx.log('a', { b: 1n }, undefined); for (let i = 0; i < 500; i++) console.log('x'.repeat(9000))",
      { host },
    );
    expect(lines[0]).toBe('a {"b":"1"} undefined');
    expect([lines.length, lines[1].length, lines.at(-1)]).toEqual([
      201,
      2000,
      "The log stops after 200 lines.",
    ]);
  });
});

describe("standard globals", () => {
  test.each([
    `const u = new URL("../b?x=1#h", "https://例え.jp/a/c"); const p = u.searchParams; p.append("q", "a b&"); p.set("x", 2);
     u.port = 81; const first = u.href; u.search = "z=1"; return [first, [...p], u.origin, u, URL.canParse("no")]`,
    `const p = new URLSearchParams({ b: 1, a: "é" }); p.append("b", 2); p.sort(); p.delete("b", "1");
     return [String(p), p.size, p.get("c"), p.has("a"), [...new URLSearchParams(p).keys()]]`,
    "try { new URL('no') } catch (e) { return e instanceof TypeError }",
    `const b = new TextEncoder().encode("a\\0你😀");
     return [[...b], new TextDecoder().decode(b.subarray(1)), new TextDecoder("gbk").decode(new Uint8Array([196, 227]))]`,
    "try { btoa('你') } catch (e) { return [e.name, atob(btoa('\\0\\xff'))] }",
    `const a = { d: new Date(5), m: new Map([[1, new Set([2])]]), b: new Uint8Array([7]) }; a.a = a; const c = structuredClone(a);
     return [c !== a, c.a === c, c.d.getTime(), [...c.m.get(1)], c.b[0], c.b.buffer !== a.b.buffer]`,
    `const seen = []; clearTimeout(setTimeout(() => seen.push("no"))); setTimeout((x) => seen.push(x), 1, "yes");
     return new Promise((resolve) => setTimeout(() => resolve(seen), 20))`,
    "return [crypto.randomUUID().length, crypto.randomUUID() === crypto.randomUUID()]",
  ])("agree with Node: %#", async (code) => {
    expect(await body(code)).toEqual(JSON.parse(JSON.stringify(await new Function(code)())));
  });

  test("a timer does not hold up the result, and its throw fails the run", async () => {
    expect(await body("setTimeout(() => {}, 1e9); return 1")).toBe(1);
    expect(
      (await failureOf(body("await new Promise(() => setTimeout(() => ctx.fail('late')))"))).message,
    ).toBe("late");
  });
});

describe("scripts", () => {
  test.each([
    ["const n: number = input.n;\nn * 2", 4],
    ["const n = await new Promise((r) => setTimeout(r, 1, 3)); n // done", 3],
    ["if (input.n) return 'early'; 'late'", "early"],
    ["if (!input.n) return 'early'\n'late'", "late"],
    ["async function main() { return 5 }\nmain()", 5],
    ["try { JSON.parse('{') } catch { 'bad' }", "bad"],
    ["let x = 1", null],
    ["", null],
    ["typeof ctx", "undefined"],
  ])("%s", async (source, value) => {
    expect(await sandbox.runScript(source, { n: 2 }, signal)).toEqual({ value, logs: [] });
  });

  test("give their console output", async () => {
    expect((await sandbox.runScript("console.log(1, [2]); console.error('e')", null, signal)).logs).toEqual([
      "1 [2]",
      "e",
    ]);
  });

  test.each([
    ["\nthrow new RangeError('no')", "RangeError: no (line 2)"],
    ["1 +* 2", "SyntaxError: Line 1"],
    ["import fs from 'fs'; fs.x", "cannot import"],
    ["await import('fs')", "fs"],
    ["await new Promise(() => {})", "never settle"],
  ])("%s is a business failure", async (source, message) => {
    const failure = await failureOf(sandbox.runScript(source, null, signal));
    expect(failure).toMatchObject({ kind: "business", message: expect.stringContaining(message) });
  });
});
