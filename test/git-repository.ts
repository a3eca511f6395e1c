import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const SETTINGS = [
  "user.name=Ada",
  "user.email=ada@example.com",
  "core.autocrlf=false",
  "commit.gpgsign=false",
];

/** A real repository, whose skills are in `skills/`. Its remote is never reached. */
export function gitRepository(remote?: string) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "skillyard-git-")));
  const folder = join(top, "skills");
  const run = (args: string[], input?: string) =>
    execFileSync("git", [...SETTINGS.flatMap((each) => ["-c", each]), ...args], {
      cwd: top,
      input,
      stdio: "pipe",
    })
      .toString()
      .trim();
  const git = (...args: string[]) => run(args);
  git("init", "--initial-branch=main");
  if (remote) git("remote", "add", "origin", remote);
  mkdirSync(folder);
  /** An object is written as JSON, and null removes a file or a folder. */
  const write = (files: Record<string, string | object | null>) => {
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      if (content === null) {
        rmSync(path, { recursive: true });
        continue;
      }
      mkdirSync(dirname(path), { recursive: true });
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(path, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    }
  };
  return {
    top,
    folder,
    git,
    write,
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    commit: (files: Parameters<typeof write>[0] = {}) => {
      write(files);
      git("add", "--all");
      git("commit", "--allow-empty", "--message", "Change");
      return git("rev-parse", "HEAD");
    },
    applyPatch: (patch: string) => run(["apply"], patch),
    remove: () => rmSync(top, { recursive: true, force: true }),
  };
}

export type GitRepository = ReturnType<typeof gitRepository>;
