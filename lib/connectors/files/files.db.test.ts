import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { startTestServer, type TestServer } from "@/test/server";
import { MAX_ENTRIES } from "./list-folder";
import { MAX_FILE_BYTES } from "./read-file";

let server: TestServer;
let agent: Awaited<ReturnType<TestServer["agent"]>>;

const inRoot = (path = "") => join(server.config.dataDir, "share", "files", path);
const beside = (path = "") => join(server.config.dataDir, "share", "files-private", path);
const files = (op: string, path?: string, fields: object = {}) =>
  agent.call("files", { op, path, ...fields });

beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("tester");
  await server.connect("docs", { type: "files", root: "share/files", read_only: false });
  await server.publish({
    name: "files",
    approval: "none",
    capabilities: { connections: ["docs"], files: "write" },
    input_schema: { type: "object", additionalProperties: true },
    files: { "main.ts": "export const run = (input, ctx) => ctx.files(input);" },
  });
});

beforeEach(() => {
  rmSync(inRoot(".."), { recursive: true, force: true });
  mkdirSync(inRoot("notes"), { recursive: true });
  mkdirSync(beside());
  writeFileSync(inRoot("a.txt"), "A");
  writeFileSync(inRoot("notes/周报.md"), "\uFEFF本周");
  writeFileSync(beside("pay.txt"), "private");
  symlinkSync(beside(), inRoot("out"));
  symlinkSync(beside("pay.txt"), inRoot("pay.txt"));
  symlinkSync(beside("new.txt"), inRoot("dangling"));
  symlinkSync(".", inRoot("notes/again"));
});

afterAll(() => server.close());

it("lists what is inside, and no link that leads out", async () => {
  const paths = async (fields: object) =>
    (await files("list", undefined, fields)).output.entries.map(({ path }: { path: string }) => path);
  expect(await paths({})).toEqual(["a.txt", "notes"]);
  expect(await paths({ recursive: true })).toEqual(["a.txt", "notes", "notes/again", "notes/周报.md"]);
});

it("cuts a long list, and says so", async () => {
  for (let n = 0; n < MAX_ENTRIES; n++) writeFileSync(inRoot(`notes/${n}`), "");
  await server.publish({
    name: "count",
    steps: [{ id: "list", action: "files", connection: "docs", params: { op: "list", path: "notes" } }],
    result: { count: "{{ steps.list.entries.length }}", truncated: "{{ steps.list.truncated }}" },
  });
  expect((await agent.call("count")).output).toEqual({ count: MAX_ENTRIES, truncated: true });
});

it("reads text, without its byte order mark", async () => {
  expect((await files("read", "/notes/again/周报.md")).output.content).toBe("本周");
  writeFileSync(inRoot("wide.txt"), "text", "utf16le");
  writeFileSync(inRoot("big.txt"), "x".repeat(MAX_FILE_BYTES + 1));
  expect((await files("read", "wide.txt")).output.content).toMatchObject({ filename: "wide.txt" });
  expect((await files("read", "big.txt")).error.kind).toBe("limit");
  expect((await files("read", "notes")).error.message).toContain("not a file");
  expect((await files("read", "gone.txt")).error.kind).toBe("not_found");
  expect((await files("read", "a.txt/b")).error.message).not.toContain(inRoot());
});

it.each([
  "../files-private/pay.txt",
  "notes/../../x",
  "out/pay.txt",
  "out/new/deep.txt",
  "pay.txt",
  "dangling",
])("holds every op inside the root: %s", async (path) => {
  const calls = [
    await files("list", path),
    await files("read", path),
    await files("write", path, { content: "x" }),
    await files("move", path, { to: "taken.txt" }),
    await files("move", "a.txt", { to: path, overwrite: true }),
  ];
  expect(calls.map(({ error }) => error.kind)).toEqual(Array(5).fill("denied"));
  expect(readdirSync(beside())).toEqual(["pay.txt"]);
  expect(readFileSync(beside("pay.txt"), "utf8")).toBe("private");
});

it("writes, making folders, and replaces a file only when told to", async () => {
  expect((await files("write", "new/b.txt", { content: "é" })).output).toEqual({
    path: "new/b.txt",
    size: 2,
    replaced: false,
  });
  expect((await files("write", "new/b.txt", { content: "B", overwrite: true })).output.replaced).toBe(true);
  expect((await files("write", "new/b.txt", { content: "C" })).error.message).toContain("exists already");
  expect(readdirSync(inRoot("new"))).toEqual(["b.txt"]);
  expect(readFileSync(inRoot("new/b.txt"), "utf8")).toBe("B");
});

it("lets one of several writes have a new name, and keeps what that one wrote", async () => {
  const contents = ["A", "B", "C", "D"];
  const racing = await Promise.all(contents.map((content) => files("write", "race.txt", { content })));
  const written = contents.filter((_content, index) => racing[index].status === "succeeded");
  expect(written).toEqual([readFileSync(inRoot("race.txt"), "utf8")]);
});

it("moves files and folders, and overwrites only when told to", async () => {
  const racing = await Promise.all(
    ["a.txt", "notes/周报.md"].map((path) => files("move", path, { to: "done/x" })),
  );
  expect(racing.map(({ status }) => status).sort()).toEqual(["failed", "succeeded"]);
  expect((await files("move", "notes", { to: "done" })).error.message).toContain("exists already");
  expect((await files("move", "done", { to: "done/inner" })).error.message).toContain("into itself");
  expect((await files("move", "done", { to: "old/done" })).status).toBe("succeeded");
  await files("write", "c.txt", { content: "C" });
  await files("move", "c.txt", { to: "old/done/x", overwrite: true });
  expect(readFileSync(inRoot("old/done/x"), "utf8")).toBe("C");
});

it("changes nothing in a dry run, or on a read-only connection", async () => {
  const move = { op: "move", path: "a.txt", to: "b.txt" };
  expect((await agent.call("files", move, { dry_run: true })).writes).toMatchObject([{ params: move }]);
  await server.connect("docs", { type: "files", root: inRoot() });
  expect((await agent.call("files", move)).error.message).toContain("is read-only");
  expect(existsSync(inRoot("b.txt"))).toBe(false);
  expect((await server.admin("POST", "/connections/docs/test")).body.ok).toBe(true);
});

it("refuses a root that would expose the database or the secret", async () => {
  symlinkSync(server.config.dataDir, beside("data"));
  for (const root of [".", "..", "secret", "database/pgdata", "connections", beside("data")]) {
    const { body } = await server.admin("PUT", "/connections/bad", { body: { type: "files", root } });
    expect(body.errors).toMatchObject([{ path: "root", message: expect.stringContaining("would expose") }]);
  }
  rmSync(inRoot(), { recursive: true });
  expect((await files("list")).error.message).toContain("does not exist");
  symlinkSync(server.config.dataDir, inRoot());
  expect((await files("read", "secret")).error.kind).toBe("denied");
});

it("loses no line when calls append at once, and makes the file if it is missing", async () => {
  await server.connect("docs", { type: "files", root: inRoot(), read_only: false });
  const lines = Array.from({ length: 20 }, (_, n) => `line ${n}\n`);
  await Promise.all(lines.map((content) => files("write", "logs/day.csv", { content, append: true })));
  expect(
    readFileSync(inRoot("logs/day.csv"), "utf8")
      .split(/(?<=\n)/)
      .sort(),
  ).toEqual(lines.toSorted());
  const both = await files("write", "a.txt", { content: "B", append: true, overwrite: true });
  expect(both.error.message).toContain("not both");
  for (const path of ["pay.txt", "dangling"])
    expect((await files("write", path, { content: "B", append: true })).status).toBe("failed");
  expect(readdirSync(beside())).toEqual(["pay.txt"]);
});
