import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export type Script = { pid: number; port: string; url: string; stop: () => void };

/** Runs a server from this folder in a process of its own, and waits for it to print its port. */
export async function startScript(file: string, ...args: string[]): Promise<Script> {
  const path = fileURLToPath(new URL(file, import.meta.url));
  const child = spawn(process.execPath, ["--import", "tsx", path, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const port = String(await once(child.stdout, "data")).trim();
  return { pid: child.pid as number, port, url: `http://127.0.0.1:${port}`, stop: () => child.kill() };
}
