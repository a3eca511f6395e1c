import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { hostname } from "node:os";
import { basename } from "node:path";
import { promisify } from "node:util";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { MAX_ANCESTORS, type Source } from "@/lib/repository/plan/request";
import { readRemote } from "@/lib/repository/remote";

/** Which repository and commit a folder is. It need not be in one. `folder` is a real path. */
export async function describeSource(folder: string, givenName?: string): Promise<Source> {
  const git = (...args: string[]): Promise<string | undefined> =>
    promisify(execFile)("git", ["--no-optional-locks", ...args], { cwd: folder, maxBuffer: 100e6 }).then(
      ({ stdout }) => stdout.replace(/\n$/, ""),
      (error: { stderr?: string }) => {
        // Taken for no repository, it would be a stranger to all that it manages.
        if (!error.stderr?.includes("safe.directory")) return undefined;
        throw new CommandError(
          EXIT.failed,
          `Git will not read ${folder}. ${error.stderr.trim().replace(/\s+/g, " ")}`,
        );
      },
    );
  const prefix = await git("rev-parse", "--show-prefix");
  const top = (await git("rev-parse", "--show-toplevel")) ?? folder;
  const remotes = (await git("remote"))?.split("\n") ?? [];
  const chosen = remotes.includes("origin") ? "origin" : remotes[0];
  const remote = chosen
    ? readRemote((await git("config", "--get", `remote.${chosen}.url`)) ?? "")
    : undefined;
  const [commit, ...earlier] =
    (await git("rev-list", `--max-count=${MAX_ANCESTORS}`, "HEAD", "--"))?.split("\n") ?? [];
  // A shallow clone hides a commit's parents from every command but this one.
  const [header = ""] = ((commit && (await git("cat-file", "commit", commit))) || "").split("\n\n");
  const parents = [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent]) => parent as string);
  const seconds = /^committer .* (\d+) \S+$/m.exec(header)?.[1];
  const name = givenName ?? remote?.id;
  return {
    name: name ?? `${basename(top)} (${hash("sha256", `${hostname()}\0${top}`).slice(0, 8)})`,
    is_local: name === undefined,
    url: remote?.url,
    folder: prefix?.replace(/\/$/, "") ?? "",
    commit,
    committed_at: seconds && new Date(Number(seconds) * 1_000).toISOString(),
    ancestors: [...new Set([...parents, ...earlier])].slice(0, MAX_ANCESTORS),
    uncommitted: Boolean(commit && (await git("status", "--porcelain", "--", "."))),
  };
}
