import type { Transaction } from "@/lib/platform/database/db";

/** Turns a name of the story, such as `track_parcel`, into the stored one. */
export type Named = (name: string) => string;

/** A removed agent counts too: its calls and audit rows still bear its name. */
async function isAnyTaken(db: Transaction, names: string[]): Promise<boolean> {
  const counts = [
    await db.skill.count({ where: { key: { in: names } } }),
    await db.agent.count({ where: { name: { in: names } } }),
    await db.connection.count({ where: { name: { in: names } } }),
    await db.auditEvent.count({ where: { subject: { in: names } } }),
  ];
  return counts.some((count) => count > 0);
}

/** Names begin with `sample_`, or with `sample2_` and so on if the user has ever used one of those. */
export async function chooseNames(db: Transaction, namesUnder: (named: Named) => string[]): Promise<Named> {
  for (let attempt = 1; ; attempt++) {
    const named: Named = (name) => `sample${attempt === 1 ? "" : attempt}_${name}`;
    if (!(await isAnyTaken(db, namesUnder(named)))) return named;
  }
}
