import type { Transaction } from "@/lib/platform/database/db";

/** The names of all that is marked as sample data. Everything else in the workspace hangs on one of them. */
export type Members = { skills: string[]; agents: string[]; connections: string[] };

export async function sampleMembers(db: Transaction): Promise<Members> {
  const marked = { where: { isSample: true }, select: { name: true } } as const;
  const namesOf = (rows: { name: string }[]): string[] => rows.map(({ name }) => name);
  return {
    skills: namesOf(await db.skill.findMany(marked)),
    agents: namesOf(await db.agent.findMany(marked)),
    connections: namesOf(await db.connection.findMany(marked)),
  };
}
