import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { py, pythonSkill } from "@/test/python-skill";
import { SHOP_SECRET, skillLab } from "@/test/skill-lab";

const lab = skillLab((request, response) => {
  if (request.url !== "/missing") return request;
  response.writeHead(404, { "content-type": "application/json" }).end('{"why":"gone"}');
});

let count = 0;

/** Publishes it under a new name, calls it, and gives the answer with the call's first span. */
async function call(source, more = {}, input = {}, agent = lab.agent) {
  const name = more.name ?? `python_${++count}`;
  await lab.server.publish({ approval: "none", ...pythonSkill(name, source, more) });
  const answer = await agent.call(name, input);
  return { ...answer, span: (await lab.server.logged(answer)).trace.steps[0] };
}

const SHOP = { capabilities: { connections: ["shop"] } };

describe("run(params, context)", () => {
  test.each(["def", "async def"])("as %s, it knows who calls", async (def) => {
    const agent = lab.agent.with({
      "x-user-id": "mei",
      "x-user-roles": "manager",
      "x-conversation-id": "c1",
    });
    const { output } = await call(
      `
      ${def} run(params, context):
          who = [context.conversation_id, context.session_id, context.user_id, context.roles, context.agent.name]
          return {"params": params, "who": who, "as_dict": [context["user_id"], context.get("tenant", 7)]}`,
      {},
      { city: "杭州" },
      agent,
    );
    expect(output).toEqual({
      params: { city: "杭州" },
      who: ["c1", "c1", "mei", ["manager"], "lab"],
      as_dict: ["mei", 7],
    });
  });

  test("imports its own files and shared ones, and its own come before the standard library's", async () => {
    const { output } = await call(
      `
      import csv
      from pathlib import Path
      from _shared.money import cents
      from lib.tax import RATE
      from .lib import tax

      def run(params, context):
          notes = [open("notes.txt").read(), (Path(__file__).parent / "notes.txt").read_text(), context.read_file("notes.txt")]
          return [cents(1.5), RATE, tax.RATE, csv.OURS, notes]`,
      {
        files: {
          "lib/tax.py": "\uFEFF# coding: gbk\r\nRATE = '税'\r\n",
          "csv.py": "OURS = True",
          "notes.txt": "n",
        },
        shared_files: { "money.py": "def cents(amount): return round(amount * 100)" },
      },
    );
    expect(output).toEqual([150, "税", "税", true, ["n", "n", "n"]]);
  });

  test("a step's action calls the function of that name", async () => {
    const { output } = await call(
      `
      def double(params, context): return params["n"] * 2
      async def describe(params, context): return f"{context.steps.first} from {context.input.n}"`,
      {
        steps: [
          { id: "first", action: "double", params: { n: "{{ input.n }}" } },
          { id: "second", action: "describe", depends_on: ["first"] },
        ],
      },
      { n: 21 },
    );
    expect(output).toBe("42 from 21");
  });

  test("every method of the context works with and without await", async () => {
    const { output, error } = await call(
      `
      import asyncio

      async def run(params, context):
          context.remember("a", 1)
          await context.remember("b", {"items": [2]})
          kept = context.recall("b")
          later = [context.http(path=f"/{n}") for n in range(2)]
          answers = await asyncio.gather(*later, context.http({"path": "/2"}))
          await context.log("noted")
          context.assert_(await context.recall("nothing") is None, "It was there.")
          return [
              await context.recall("a"), context.recall("nothing", "else"), kept.items, list(kept.items()),
              [answer.body.url for answer in answers], await context.template("{{ n + 1 }}", {"n": 1}),
              context.evaluate("input * 2", 4).value, context.artifact(name="a.bin", content=b"\\0\\1").size,
          ]`,
      SHOP,
      {},
      lab.agent.with({ "x-conversation-id": "c2" }),
    );
    expect(error).toBeUndefined();
    expect(output).toEqual([1, "else", [2], [["items", [2]]], ["/0", "/1", "/2"], 2, 8, 2]);
  });

  test("gathered requests are under way together", async () => {
    const { span } = await call(
      `
      import asyncio
      async def run(params, context):
          await asyncio.gather(*(context.evaluate("await new Promise((go) => setTimeout(go, 300))") for _ in range(2)))`,
    );
    const [first, second] = span.children;
    expect(second.started_ms).toBeLessThan(first.started_ms + first.duration_ms);
  });

  test("long numbers keep their digits, and Python's own types become JSON", async () => {
    await lab.server.publish(
      pythonSkill(
        "values",
        `
        import dataclasses, datetime, decimal, enum
        Size = enum.Enum("Size", {"S": "small"})
        @dataclasses.dataclass
        class Line:
            on: datetime.date
        def run(params, context):
            others = [Size.S, Line(datetime.date(2027, 1, 2)), {10, 9}, (1,), {1: float("nan")}, decimal.Decimal("1.10")]
            return [params["id"] + 1, repr(params["id"]), params["rate"].digits, others]`,
      ),
    );
    const body = '{"input":{"id":12345678901234567890,"rate":0.12345678901234567890123}}';
    expect((await lab.agent.request("POST", "/skills/values/call", { body })).body.output).toEqual([
      "12345678901234567891",
      "12345678901234567890",
      "0.12345678901234567890123",
      ["small", { on: "2027-01-02" }, [9, 10], [1], { 1: null }, 1.1],
    ]);
  });
});

describe("failing", () => {
  test.each([
    ['return {"success": False, "error": "Out of stock."}', "Out of stock."],
    ['return {"success": False, "error": {"code": 4, "message": "Out of stock."}}', "Out of stock."],
    ['context.fail("Out of stock.")', "Out of stock."],
    ['return {"success": False}', "The skill said that it did not succeed, and gave no reason."],
  ])("%s is a business failure", async (line, message) => {
    expect((await call(`def run(params, context): ${line}`)).error).toMatchObject({
      kind: "business",
      message,
    });
  });

  test("an exception is internal, and only operators see its traceback, beside what was printed", async () => {
    const { error, span } = await call(
      `
      import logging, subprocess
      from helper import divide

      async def run(params, context):
          print("begun", 1)
          logging.getLogger(__name__).info("logged")
          subprocess.run(["echo", "from a child"])
          print("no line end", end="")
          divide()`,
      { files: { "helper.py": "def divide():\n    return 1 / 0\n" } },
    );
    expect(error).toMatchObject({ kind: "internal", message: expect.not.stringContaining("main.py") });
    expect(span.error.message).toBe("ZeroDivisionError: division by zero");
    expect(span.error.detail.match(/File .*/g)).toEqual([
      'File "main.py", line 9, in run',
      'File "helper.py", line 2, in divide',
    ]);
    expect(span.logs).toEqual(["begun 1", "INFO logged", "from a child", "no line end"]);
  });

  test("an action's failure can be caught, and else keeps its kind", async () => {
    const { error, span } = await call(
      `
      from skillyard import ActionError
      def run(params, context):
          try:
              context.http(path="/missing")
          except ActionError as error:
              print(error.kind, error.code)
          context.sql(connection="other", query="select 1")`,
      SHOP,
    );
    expect(span.logs).toEqual(["upstream http.error_status"]);
    expect(error).toMatchObject({ kind: "denied", code: "capability.connection" });
  });

  test("a write that nobody awaited is finished", async () => {
    const { status } = await call(
      `
      import asyncio
      async def run(params, context):
          asyncio.create_task(context.http(method="POST", path="/late"))`,
      SHOP,
    );
    expect([status, lab.upstream.to("/late").length]).toEqual(["succeeded", 1]);
  });

  test("a value that JSON cannot hold is named", async () => {
    expect((await call("def run(params, context): return object()")).span.error.message).toContain(
      "A value of type object cannot be written as JSON",
    );
  });
});

describe("a class in executor.py", () => {
  const executor = (name, body, more = {}, input = {}) =>
    call(
      `${py(`
        from skill_framework import BaseSkill, skill_method

        class Other(BaseSkill):
            name = "other"

        class Mine(BaseSkill):
            name = "${name}"

            @skill_method
      `)}${py(body).replace(/^/gm, "    ")}`,
      { name, entry: "executor.py", ...more },
      input,
      lab.agent.with({ "x-conversation-id": name }),
    );

  test("calls the skills that it depends on, with arguments in their schema's order", async () => {
    await lab.server.publish({
      name: "get-stock",
      input_schema: { sku: { type: "string", required: true }, at: { type: "string" } },
      result: { sku: "{{ input.sku }}", at: "{{ input.at }}", levels: [{ left: 3 }] },
    });
    const { output, span } = await executor(
      "reorder",
      `
      async def execute(self, sku, amount=5):
          stock = await self.tools.get_stock(sku, "dock")
          self.ctx.remember("left", stock.levels[0].left)
          self.ctx.log_event("checked", sku=sku)
          try:
              self.tools.get_price(sku)
          except PermissionError as error:
              return [stock["sku"], stock.at, amount, self.ctx.recall("left", 0), self.ctx.recall("gone", 0), str(error)]`,
      { capabilities: { skills: ["get-stock"] } },
      { sku: "A-1", unused: true },
    );
    expect(output).toEqual(["A-1", "dock", 5, 3, 0, expect.stringContaining('may not call "get_price"')]);
    expect(span.logs).toEqual(['checked {"sku": "A-1"}']);
  });

  test("http_request gives the service's answer, and PermissionError outside the capabilities", async () => {
    const { output, error } = await executor(
      "asking",
      `
      async def execute(self, url):
          found = await self.sandbox.http_request(url + "/订单", "POST", json={"n": 1}, params={"q": "a b"})
          missing = self.sandbox.http_request(url + "/missing")
          try:
              await self.sandbox.http_request("https://undeclared.invalid/", "GET")
          except PermissionError:
              return [found.json()["url"], found["body"].body, missing.status_code, missing.json()]`,
      SHOP,
      { url: lab.upstream.url },
    );
    expect(error).toBeUndefined();
    expect(output).toEqual([
      "/%E8%AE%A2%E5%8D%95?q=a+b",
      expect.stringMatching(/"n": ?1/),
      404,
      { why: "gone" },
    ]);
    expect(lab.upstream.received[0].headers.authorization).toContain(SHOP_SECRET);
  });

  const TRY_FILES = `
    def execute(self):
        outcomes = []
        for path, mode in [("own.txt", "r"), ("out/report.txt", "w"), ("out/report.txt", "a"), ("out/report.txt", "r"), ("/etc/passwd", "r"), ("../up", "w")]:
            try:
                with self.sandbox.open_file(path, mode) as file:
                    outcomes.append(file.read() if mode == "r" else file.write("é"))
            except PermissionError:
                outcomes.append("denied")
        return outcomes`;
  const files = { "own.txt": "own" };

  test("open_file reaches only its own files, without the capability", async () => {
    const { output } = await executor("no_files", TRY_FILES, { files });
    expect(output).toEqual(["own", "denied", "denied", "denied", "denied", "denied"]);
  });

  test("open_file keeps what it writes as an artifact, or in the files connection", async () => {
    const expected = ["own", 1, 1, "éé", "denied", "denied"];
    const kept = await executor("to_artifact", TRY_FILES, { files, capabilities: { files: "write" } });
    expect(kept.output).toEqual(expected);
    expect(kept.span.children.at(-1).output).toMatchObject({ name: "report.txt", size: 4 });

    const root = join(lab.server.config.dataDir, "docs");
    mkdirSync(root);
    writeFileSync(join(root, "old.txt"), Buffer.from("\uFEFFé", "utf16le"));
    await lab.server.connect("docs", { type: "files", root: "docs", read_only: false });
    const capabilities = { files: "write", connections: ["docs"] };
    const stored = await executor("to_folder", TRY_FILES, { files, capabilities });
    expect(stored.span.error ?? stored.output).toEqual(expected);
    const binary = await executor(
      "bytes_back",
      `
      def execute(self):
          self.sandbox.open_file("left-open.bin", "wb").write(b"\\x00\\xff")
          return self.sandbox.open_file("out/report.txt").read()`,
      { capabilities },
    );
    expect(binary.output).toBe("éé");
    const read = 'def execute(self): return list(self.sandbox.open_file("old.txt", "rb").read())';
    expect((await executor("bytes_read", read, { capabilities })).output).toEqual([255, 254, 233, 0]);
    expect([...readFileSync(join(root, "left-open.bin"))]).toEqual([0, 255]);
  });
});

test("a decorated function gets its arguments as its hints ask, and the context", async () => {
  const { output, error } = await call(
    `
    from __future__ import annotations
    import datetime, enum
    from dataclasses import dataclass
    from registry import skill

    class Unit(enum.Enum):
        C = "celsius"

    @dataclass
    class Place:
        city: str
        since: datetime.date | None = None

    @skill(name="another")
    def another(): ...

    @skill(name="renamed_on_import", description="The weather.")
    async def weather(places: list[Place], unit: Unit, ctx, days: float = 3):
        return [places[0].since.year, unit.name, repr(days), ctx.agent.name]`,
    { entry: "tools.py:weather" },
    { places: [{ city: "Oslo", since: "2026-05-01" }], unit: "celsius", days: 2 },
  );
  expect(error).toBeUndefined();
  expect(output).toEqual([2026, "C", "2.0", "lab"]);
});

test("a pool of processes works, with its locks in the call's own memory", async () => {
  const { output, error } = await call(`
    from multiprocessing import Pool

    def square(n): return n * n

    def run(params, context):
        with Pool(2) as pool:
            return pool.map(square, range(4))`);
  expect(error).toBeUndefined();
  expect(output).toEqual([0, 1, 4, 9]);
});
