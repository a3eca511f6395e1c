import { type ChildProcess, type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { root } from "@/tooling/build/locations";

export type Exit = { code: number | null; signal: string | null };

export type ServerProcess = {
  child: ChildProcess;
  stdout(): string;
  stderr(): string;
  exited: Promise<Exit>;
  /** Resolves with the address that it printed, or rejects with its output if it ends first. */
  ready(): Promise<string>;
  stop(signal?: NodeJS.Signals): Promise<Exit>;
};

const OWN_VARIABLE =
  /^(SKILLYARD_(?!BUILD_DIR|PACKAGE_CACHE)|OPENAI_|OTEL_|NEXTAUTH_|DATABASE_URL$|HOST$|PORT$)/;

/** Runs a command that starts Skillyard. The developer's own settings never reach it. */
export function spawnServer(
  command: string,
  args: string[],
  env: Record<string, string>,
  { cwd = root, ipc = false } = {},
): ServerProcess {
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_VARIABLE.test(name));
  const child = spawn(command, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env } as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe", ...(ipc ? ["ipc" as const] : [])],
  }) as ChildProcessByStdio<null, Readable, Readable>;
  let stdout = "";
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  const address = new Promise<string>((resolve) => {
    child.stdout.setEncoding("utf8").on("data", (text) => {
      stdout += text;
      const url = /Skillyard is ready at (\S+)\n/.exec(stdout)?.[1];
      if (url) resolve(url);
    });
  });
  const exited = new Promise<Exit>((resolve) =>
    child.on("close", (code, signal) => resolve({ code, signal })),
  );

  async function failure(): Promise<never> {
    await exited;
    throw new Error(`Skillyard ended before it was ready:\n${stdout}${stderr}`);
  }

  return {
    child,
    stdout: () => stdout,
    stderr: () => stderr,
    exited,
    ready: () => Promise.race([address, failure()]),
    stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Exit> {
      child.kill(signal);
      return exited;
    },
  };
}
