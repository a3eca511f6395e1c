import type { Change } from "@/lib/access/commit-change";
import { can } from "@/lib/access/permissions";
import { SHARED_PATH } from "@/lib/authoring/folder/scan-directory";
import { changedBy, takeShared } from "@/lib/authoring/shared/change-shared";
import { whyNotRead } from "@/lib/repository/why-not-read";
import { skillKey } from "@/lib/skills/find-skill";
import { IMPORTED_SHARED_FILES, SHARED_FILES } from "@/lib/skills/shared-files";
import type { Planning } from "./planning";
import type { Wanted } from "./read-request";
import type { PlannedChange } from "./report";

export type SharedStep = { change: PlannedChange; perform: (change: Change) => Promise<void> };

/**
 * The library's `_shared` takes the repository's files, by an import's rules, where that gives no other skill a new
 * version. The repository's own skills carry its files either way.
 */
export async function planShared(
  { services, actor, world }: Planning,
  { shared, skills }: Wanted,
): Promise<SharedStep | undefined> {
  const { settings, db } = services;
  const [present, imported] = [settings.get(SHARED_FILES), settings.get(IMPORTED_SHARED_FILES)];
  const mayReplace = can(actor.role, "skills:privileged");
  const paths = Object.keys(shared).filter(
    (path) =>
      !Object.hasOwn(present, path) ||
      (present[path] !== shared[path] && mayReplace && imported[path] === present[path]),
  );
  if (paths.length === 0 || !can(actor.role, "skills:edit")) return undefined;
  const taken = Object.fromEntries(paths.map((path) => [path, shared[path] as string]));
  // Another team's skill is only passed over, and its next version would take these files unasked.
  const own = skills.flatMap(({ document: { name } }) => {
    const stored = world.skill.get(skillKey(name))?.skill;
    return whyNotRead(actor, "skill", name, stored?.team) ? [] : name;
  });
  const reached = await changedBy(db, present, { ...present, ...taken });
  if (reached.some((name) => !own.includes(name))) return undefined;
  return {
    change: {
      kind: "shared_files",
      name: SHARED_PATH,
      action: Object.keys(present).length > 0 ? "update" : "create",
      path: SHARED_PATH,
      fields: paths.map((field) => ({ field })),
    },
    perform: (change) => takeShared(change, taken, own),
  };
}
