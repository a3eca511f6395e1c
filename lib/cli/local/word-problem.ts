import { dirname, join } from "node:path";
import type { FieldProblem } from "@/lib/platform/refusal";

/** Where a skill and its shared files are, as the user would type it. A function's path is `FILE.py:NAME`. */
export type Places = { skill: string; shared: string };

function onDisk(file: string, { skill, shared }: Places): string {
  const [, inShared] = file.split(/^(?:\.\.\/)?_shared\//);
  if (inShared) return join(shared, inShared);
  return join(/\.py:[^:/]+$/.test(skill) ? dirname(skill) : skill, file);
}

/** One that has a line reads `FILE:LINE:COLUMN: WHY`, which terminals and editors can open. */
export function wordProblem({ path, message, line, column }: FieldProblem, places: Places): string {
  // A folder has no such field: its lock is made from its requirements.
  if (path === "python_lock") return message;
  if (!line || !path.startsWith("files.")) return path ? `${path}: ${message}` : message;
  const place = [onDisk(path.slice("files.".length), places), line, ...(column ? [column] : [])].join(":");
  return `${place}: ${message.replace(/^Line \d+(, column \d+)?: /, "")}`;
}
