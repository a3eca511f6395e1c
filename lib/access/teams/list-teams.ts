import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { teamSettingsOf, teamSettingsSchema } from "./team";

export const teamSchema = teamSettingsSchema.extend({
  name: z.string(),
  members: z.array(z.string()).describe("The users' emails."),
  skills: z.int(),
  connections: z.int(),
  agents: z.int(),
});

export type Team = z.output<typeof teamSchema>;

async function readTeams(db: Transaction, name?: string): Promise<Team[]> {
  const rows = await db.team.findMany({
    where: { name },
    include: { _count: { select: { skills: true, connections: true, agents: true } } },
    orderBy: { name: "asc" },
  });
  const members = new Map(rows.map((row): [string, string[]] => [row.name, []]));
  const users = await db.user.findMany({ select: { email: true, teams: true }, orderBy: { email: "asc" } });
  for (const { email, teams } of users) for (const team of teams) members.get(team)?.push(email);
  return rows.map((row) => ({
    name: row.name,
    ...teamSettingsOf(row),
    members: members.get(row.name) ?? [],
    ...row._count,
  }));
}

export async function readTeam(db: Transaction, name: string): Promise<Team> {
  const [team] = await readTeams(db, name);
  if (!team) throw new Refusal(404, "team.not_found", { name });
  return team;
}

export const listTeams = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async ({ db }: Platform): Promise<{ items: Team[] }> => ({ items: await readTeams(db) }),
});

export const getTeam = verb({
  access: "library:read",
  scope: "open",
  input: z.object({ name: nameSchema }),
  run: ({ db }: Platform, _actor, { name }): Promise<Team> => readTeam(db, name),
});
