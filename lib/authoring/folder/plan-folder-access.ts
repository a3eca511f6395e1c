import { describeAccessChange } from "@/lib/authoring/file-access/access-change";
import {
  type AccessFile,
  type AccessPlan,
  firstReading,
  leaveAccess,
  planAccess,
} from "@/lib/authoring/file-access/plan-access";
import { type AccessPast, readPasts } from "@/lib/authoring/file-access/readings";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { Arrival } from "./decide-arrival";
import type { Standing } from "./standing";

/** `digest` is that of the folder's files. The notes say what the file last changed, until it changes more. */
export async function planFolderAccess(
  db: Transaction,
  { skill, row, isOwnSkill, wasCreatedByFolder = false }: Standing,
  { channel }: Arrival,
  { name, digest, ...file }: AccessFile & { name: string; digest: string },
): Promise<AccessPlan> {
  if (!skill) return { reading: channel && firstReading(file), notes: [] };
  if (skill.name !== name) return { notes: [] };
  if (!isOwnSkill && channel !== "stable") return leaveAccess(skill, file);

  const past = (await readPasts(db, "folder", [skill])).get(skill.id) as AccessPast;
  // These very files were read before readings were kept. What they revoked is overdue, but an upgrade opens nothing.
  const onlyCloses = !past.last && row?.digest === digest;
  const plan = planAccess(skill, file, past, {
    isSameFile: true,
    gaveFirstLists: wasCreatedByFolder,
    onlyCloses,
  });
  const change = (plan.reading ?? past.last)?.change;
  if (change) plan.notes.unshift(inWords("file_access.applied", { change: describeAccessChange(change) }));
  return plan;
}
