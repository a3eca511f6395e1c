import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** One way of calling the tool. `body` gives the request for an order's number. */
export type Way = { url: string; headers: Record<string, string>; body: (order: string) => object };

export type Contender = { name: string; pid: number; rest: Way; mcp?: Way; stop(): Promise<unknown> };

const START_PATIENCE_MS = 300_000;

export function toolCall(name: string, order: string): object {
  return { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: { order_id: order } } };
}

/** The revision that all three speak, with no session. */
export function mcpWay(url: string, token: string, tool: string): Way {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": "2025-11-25",
  };
  return { url, headers, body: (order) => toolCall(tool, order) };
}

type Launch = {
  program: string;
  args: string[];
  folder: string;
  env: Record<string, string>;
  readyAt: string;
};

/** Its output goes to a file in its folder. Resolves once `readyAt` answers. */
export async function launch({
  program,
  args,
  folder,
  env,
  readyAt,
}: Launch): Promise<Pick<Contender, "pid" | "stop">> {
  const log = openSync(join(folder, "log"), "w");
  const own = { PATH: process.env.PATH, HOME: folder, ...env } as unknown as NodeJS.ProcessEnv;
  const child: ChildProcess = spawn(program, args, { cwd: folder, env: own, stdio: ["ignore", log, log] });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill("SIGKILL"));
  for (
    const deadline = Date.now() + START_PATIENCE_MS;
    !(await fetch(readyAt).catch(() => undefined))?.ok;
    await sleep(500)
  ) {
    if (child.exitCode !== null || Date.now() > deadline)
      throw new Error(
        `${program} did not start:\n${readFileSync(join(folder, "log"), "utf8").slice(-2_000)}`,
      );
  }
  return { pid: child.pid as number, stop: () => Promise.all([child.kill("SIGKILL"), exited]) };
}
