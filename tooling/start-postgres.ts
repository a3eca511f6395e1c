import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findProgram } from "./find-program";
import { freePort } from "./free-port";
import { installDebianPackage } from "./install-debian-package";

export type TestPostgres = { url: string; stop(): void };

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const NOBODY = 65_534;

/** A throwaway Postgres on loopback. It is also stopped if this process exits or is told to. */
export async function startPostgres({ durable = false } = {}): Promise<TestPostgres> {
  const programs = await programsFolder();
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "skillyard-postgres-"));
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);

  function run(program: string, ...args: string[]): void {
    execFileSync(join(programs, program), ["--pgdata=data", ...args], { ...user, cwd: folder });
  }

  function stop(): void {
    if (existsSync(join(folder, "data", "postmaster.pid"))) run("pg_ctl", "stop", "--mode=immediate");
    rmSync(folder, { recursive: true, force: true });
  }

  process.once("exit", stop);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

  run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
  // A zone far from UTC shows up code that leans on the server's own.
  const settings = `-h 127.0.0.1 -p ${port} -k '' -c fsync=${durable ? "on" : "off"} -c max_connections=300 -c timezone=Asia/Tokyo`;
  run("pg_ctl", "start", "--wait", "--log=log", `--options=${settings}`);
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, stop };
}

async function programsFolder(): Promise<string> {
  if (!findInitdb()) await installDebianPackage("postgresql");
  const initdb = findInitdb();
  if (!initdb) throw new Error("Postgres is not installed. Install 15 or later, with initdb on PATH.");
  return dirname(realpathSync(initdb));
}

function findInitdb(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, "bin"));
  return findProgram(["initdb"], folders);
}
