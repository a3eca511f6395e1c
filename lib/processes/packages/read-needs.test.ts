import { expect, test } from "vitest";
import { checkPython } from "./check-python";
import { readLock, writeLock } from "./lock-format";
import { needsOf } from "./read-needs";

const HASH = "ab".repeat(32);
const read = (files: Record<string, unknown>, more = {}) =>
  needsOf({ name: "demo", entry: "main.py", files, capabilities: {}, metadata: {}, ...more });
const texts = (...given: Parameters<typeof read>) => read(...given).requirements.map(({ text }) => text);
const block = (...lines: string[]) =>
  ["# /// script", ...lines.map((line) => `# ${line}`), "# ///", ""].join("\n");

test("reads requirements.txt as people write it", () => {
  const needs = read({
    "requirements.txt": [
      "\uFEFF# Pinned",
      "Flask_Login  >= 0.6, <1   # for sessions",
      "",
      "uvicorn [Standard, a] (==0.30.*)",
      "tomli ; python_version < '3.11'",
      "idna==3.7 \\",
      `    --hash=sha256:${HASH}`,
      "    # via requests",
      "--only-binary :all:",
      "-r more/base.txt",
      "--constraint=limits.txt",
    ].join("\r\n"),
    "more/base.txt": "six\n-r ../requirements.txt\nSIX",
    "limits.txt": "urllib3<2",
  });
  expect(needs).toMatchObject({ problems: [], constraints: [{ text: "urllib3<2" }] });
  expect(needs.requirements.map(({ text, hashes }) => [text, ...hashes])).toEqual([
    ["flask-login<1,>=0.6"],
    ["idna==3.7", HASH],
    ["six"],
    ['tomli; python_version < "3.11"'],
    ["uvicorn[a,standard]==0.30.*"],
  ]);
});

test.each([
  ["--index-url https://ada:hunter2@example.com/simple", "own_index"],
  ["-f ./wheels", "own_index"],
  ["tool @ https://ada:hunter2@example.com/tool.whl", "not_by_name"],
  ["git+https://example.com/tool.git#egg=tool", "not_by_name"],
  ["-e .", "not_by_name"],
  ["../tool", "not_by_name"],
  ["tool-1.0-py3-none-any.whl", "not_by_name"],
  ["-r ../../other.txt", "no_such_file"],
  ["-r https://example.com/r.txt", "no_such_file"],
  ["--no-binary :all:", "unknown_option"],
  ["pandas numpy", "bad_requirement"],
  ["pandas=2.0", "bad_requirement"],
  ["pandas; os_name == 'posix' --pre", "bad_requirement"],
])("refuses %s, at its line", (line, code) => {
  const { problems } = read({ "requirements.txt": `six\n\n${line}` });
  expect(problems).toMatchObject([{ path: "files.requirements.txt", line: 3, code: `packages.${code}` }]);
  expect(problems[0]?.message).not.toContain("hunter2");
});

test("refuses too many requirements", () => {
  const listing = (length: number) => ({
    "requirements.txt": Array.from({ length }, (_, n) => `p${n}`).join("\n"),
  });
  expect([300, 301].map((length) => read(listing(length)).problems.length)).toEqual([0, 1]);
});

test("reads a PEP 723 block, and says where one is wrong", () => {
  const source = `#!/usr/bin/env python\n${block("dependencies = [", '  "rich",  # pretty', '  "pandas>=2",', "]")}`;
  expect(texts({ "main.py": source })).toEqual(["pandas>=2", "rich"]);
  const faults = [
    block("dependencies = [", '"a",', '"b @ file:///b",', "]"),
    block("", "dependencies = rich"),
    block("[[tool.uv.index]]", 'url = "https://example.com"'),
    "\n# /// script\n# dependencies = []\nimport os",
  ].flatMap((text) => read({ "main.py": text }).problems.map(({ code, line }) => `${code} ${line}`));
  expect(faults).toEqual([
    "packages.not_by_name 4",
    "packages.bad_block 3",
    "packages.own_index 2",
    "packages.open_block 2",
  ]);
});

test("scripts and the manifest count only where code runs", () => {
  const files = {
    "scripts/a.py": block('dependencies = ["a"]'),
    "scripts/requirements.txt": "b",
    "requirements.txt": "c",
  };
  const metadata = { dependencies: ["python>=3.8", "d>=1", "node>=18", "a text editor"] };
  expect(texts(files, { metadata, entry: undefined })).toEqual([]);
  expect(texts(files, { metadata })).toEqual(["c", "d>=1"]);
  expect(texts(files, { metadata, entry: undefined, capabilities: { scripts: true } })).toEqual([
    "a",
    "b",
    "c",
    "d>=1",
  ]);
});

test("requests and httpx come by themselves, where they are really imported", () => {
  const main =
    'import os, requests as r\n"""\nimport httpx\n"""\nfrom . import yaml\nimport helper\ndef f():\n    import numpy.linalg';
  const files = { "main.py": main, "helper.py": "", "tests/test_it.py": "import pytest, httpx" };
  expect(read(files).imports.map(({ module, line }) => `${module} ${line}`)).toEqual([
    "requests 1",
    "numpy 8",
  ]);
  expect(texts(files)).toEqual(["requests"]);
  expect(texts({ ...files, "requirements.txt": "requests<3" })).toEqual(["requests<3"]);
  expect(texts(files, { shared_files: { "web.py": "from httpx import get" } })).toEqual([
    "httpx",
    "requests",
  ]);
});

test.each([
  [">=3.9", true],
  [">=3.11.4, <4", true],
  ["==3.11.*", true],
  ["~=3.10", true],
  [">3.11", true],
  ["~=3.10.2", false],
  [">=3.12", false],
  ["<3.11", false],
  ["!=3.11.*", false],
])("Python 3.11 and requires-python %s", (versions, isMet) => {
  expect(
    checkPython(read({ "main.py": block(`requires-python = "${versions}"`) }), "3.11").length === 0,
  ).toBe(isMet);
});

test("a lock is read back as it was written, and nothing else is a lock", () => {
  const lock = {
    origins: ["for: a"],
    pins: [{ name: "a", version: "1.0", marker: 'os_name == "posix"', hashes: [HASH] }],
  };
  const text = writeLock(lock);
  expect(readLock(text)).toEqual(lock);
  const altered = [
    `${text}--index-url https://example.com`,
    `${text}b==1.0`,
    `${text}b==1.0 \\`,
    text + text.slice(text.indexOf("a==")),
    text.replace("a==1.0", "a @ https://example.com/a.whl"),
    text.replace('"posix"', '"posix" --no-binary=a'),
    text.replace("sha256", "md5"),
  ];
  expect(altered.map(readLock)).toEqual([4, 4, 4, 4, 2, 2, 3].map((badLine) => ({ badLine })));
});
