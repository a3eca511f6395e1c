// Lint, types, and the Vitest files near what differs from a commit. By default that is where this branch left main.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { generateClient } from "@/tooling/build/generate-client";
import { runVitest } from "./testing/run-suites";
import { checkLintAndTypes, finish, setUpPython, stage } from "./testing/stages";
import { testsNear } from "./testing/tests-near";

function gitFiles(command: string, ...args: string[]): string[] {
  return execFileSync("git", [command, "-z", ...args], { encoding: "utf8" })
    .split("\0")
    .filter(Boolean);
}

const base =
  process.argv[2] ?? (String(spawnSync("git", ["merge-base", "HEAD", "main"]).stdout).trim() || "HEAD");
if (spawnSync("git", ["rev-parse", "--verify", `${base}^{commit}`]).status !== 0) {
  console.error(`Git finds no commit "${base}" here. Name one, as in: npm run test:changed -- HEAD~3`);
  process.exit(2);
}
const untracked = gitFiles("ls-files", "--others", "--exclude-standard");
const tests = [...gitFiles("ls-files"), ...untracked].filter(
  (file) => /\.test\.tsx?$/.test(file) && existsSync(file),
);
const near = testsNear(
  [...gitFiles("diff", "--name-only", base, "--"), ...untracked],
  new Map(tests.map((file) => [file, readFileSync(file, "utf8")])),
);

await generateClient();
await setUpPython();
await checkLintAndTypes();
if (near.length > 0) await stage(`Vitest, on ${near.length} of ${tests.length} files`, () => runVitest(near));
else console.log("\nNo Vitest file is near these changes.");
finish();
