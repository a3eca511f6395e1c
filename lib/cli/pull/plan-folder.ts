import type { Hashes } from "./pull-record";

/** One folder three ways: on disk, as the last pull left it, and on the server. */
export type Sides = { local: Hashes; pulled: Hashes | undefined; remote: Hashes };

export type Plan = {
  write: string[];
  remove: string[];
  /** Edited here, and not on the server. */
  kept: string[];
  /** Edited here and on the server, or never a pull's own. */
  conflicts: string[];
};

/** With `force`, the server's side wins. Even then, a file that no pull wrote is never removed. */
export function planFolder({ local, pulled, remote }: Sides, force: boolean): Plan {
  const plan: Plan = { write: [], remove: [], kept: [], conflicts: [] };
  for (const path of [...new Set([...remote.keys(), ...(pulled?.keys() ?? [])])].sort()) {
    const [here, before, there] = [local.get(path), pulled?.get(path), remote.get(path)];
    if (here === there) continue;
    if (force || here === before || here === undefined) (there ? plan.write : plan.remove).push(path);
    else (there === before ? plan.kept : plan.conflicts).push(path);
  }
  // Writing among someone's own files would blend two skills into one.
  if (!pulled && !force && plan.write.length > 0)
    plan.conflicts.push(...[...local.keys()].filter((path) => !remote.has(path)));
  return plan;
}
