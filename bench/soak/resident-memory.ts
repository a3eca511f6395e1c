import { execFileSync } from "node:child_process";

/** Of one process, with its threads. */
export function residentMegabytes(pid: number): number {
  return Math.round((Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) * 1_024) / 1e6);
}
