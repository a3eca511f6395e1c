import { execFileSync } from "node:child_process";

export type Resident = { megabytes: number; command: string };

/** A process, and every process under it. The embedding model and each embedded database have their own. */
export function residentProcesses(root: number): Resident[] {
  const listed = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="], { encoding: "utf8" });
  const all = [...listed.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+(.*)$/gm)].map(
    ([, pid, parent, kilobytes, command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      megabytes: Math.round((Number(kilobytes) * 1_024) / 1e6),
      command,
    }),
  );
  const family = all.filter(({ pid }) => pid === root);
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid));
  return family;
}

export function residentMegabytes(root: number): number {
  return residentProcesses(root).reduce((sum, { megabytes }) => sum + megabytes, 0);
}
