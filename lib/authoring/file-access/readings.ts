import { groupBy } from "es-toolkit/array";
import type { Change } from "@/lib/access/commit-change";
import type { ExportStamp } from "@/lib/formats/folder/export-stamp";
import type { Transaction } from "@/lib/platform/database/db";
import type { AccessLists } from "@/lib/skills/change-access";
import { type SkillRow, skillKey } from "@/lib/skills/find-skill";
import type { AccessChange } from "./access-change";

/** The skills folder and imports may both bring one skill, each from a file of its own. */
export type Way = "folder" | "import";

/** A list is missing while it is not known what the file once gave for it. */
export type AccessReading = AccessLists & { source: string; stamp?: ExportStamp; change?: AccessChange };

export type AccessEvent = { at: Date; before?: AccessLists; after: AccessLists };

/** `events` are the changes of access, oldest first. */
export type AccessPast = { last?: AccessReading; readAt?: Date; events: AccessEvent[] };

/** By the skill's id. */
export async function readPasts(
  db: Transaction,
  way: Way,
  skills: SkillRow[],
): Promise<Map<string, AccessPast>> {
  if (skills.length === 0) return new Map();
  const rows = await db.fileAccess.findMany({ where: { way, skillId: { in: skills.map(({ id }) => id) } } });
  const readings = new Map(rows.map((row) => [row.skillId, row]));
  const audited = await db.auditEvent.findMany({
    where: { subject: { in: skills.map(({ name }) => name) }, action: "skill.access_changed" },
    orderBy: [{ at: "asc" }, { id: "asc" }],
  });
  // The prefix keeps a skill named "constructor" off the prototype.
  const bySkill = groupBy(audited, ({ subject }) => `:${subject}`);
  return new Map(
    skills.map(({ id, name }) => {
      const row = readings.get(id);
      const events = (bySkill[`:${name}`] ?? []).map(({ at, before, after }) => ({
        at,
        before: before ? JSON.parse(before) : undefined,
        after: JSON.parse(after ?? "{}"),
      }));
      return [id, { last: row && JSON.parse(row.reading), readAt: row?.readAt, events }];
    }),
  );
}

export async function writeReadings(
  { tx, at }: Change,
  way: Way,
  readings: { name: string; reading: AccessReading }[],
): Promise<void> {
  if (readings.length === 0) return;
  const rows = readings.map(({ name, reading }) => ({
    key: skillKey(name),
    reading: JSON.stringify(reading),
  }));
  await tx.$executeRaw`
    INSERT INTO file_access (skill_id, way, reading, read_at)
    SELECT skills.id, ${way}, given.reading, ${at}
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given(key text, reading text) JOIN skills USING (key)
    ON CONFLICT (skill_id, way) DO UPDATE SET reading = EXCLUDED.reading, read_at = EXCLUDED.read_at`;
}
