import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "@/tooling/build/locations";
import { pythonLinters } from "@/tooling/python-tools";
import { runProgram } from "@/tooling/run-program";

/** Mypy takes one skill at a time, since each may have a `main.py`. */
function bundledFolders(): string[] {
  const files = readdirSync(join(root, "skills"), { recursive: true, encoding: "utf8" });
  return [...new Set(files.filter((file) => /^[^_/][^/]*\/[^/]+\.py$/.test(file)).map(dirname))];
}

/** Ruff on all Python, and mypy on what ships. With `mends`, Ruff rewrites what it can. */
export async function checkPython({
  mends = false,
  kept,
}: {
  mends?: boolean;
  kept?: Buffer[];
}): Promise<boolean> {
  const { programs } = await pythonLinters();
  const ruff = (...args: string[]): Promise<boolean> => runProgram(join(programs, "ruff"), args, {}, kept);
  const mypy = (folder: string, MYPYPATH = ""): Promise<boolean> => {
    const options = ["--strict", "--python-version=3.10", `--cache-dir=.mypy_cache/${folder}`];
    return runProgram(join(programs, "mypy"), [...options, folder], { MYPYPATH }, kept);
  };
  const results = [
    await ruff("check", ...(mends ? ["--fix"] : [])),
    await ruff("format", ...(mends ? [] : ["--check"])),
    await mypy("python"),
  ];
  for (const folder of bundledFolders()) results.push(await mypy(`skills/${folder}`, "skills"));
  return results.every(Boolean);
}
