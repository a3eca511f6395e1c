import type { Change } from "@/lib/access/commit-change";
import type { Role } from "@/lib/access/permissions";
import { demandTeams } from "@/lib/access/teams/team";
import { type User, userOf } from "./user";

type NewUser = { email: string; name?: string; role: Role; teams?: string[]; passwordHash: string };

export async function insertUser({ tx, at, audit }: Change, user: NewUser): Promise<User> {
  const { email, role, teams, passwordHash } = user;
  await demandTeams(tx, { teams });
  const name = user.name || email.split("@")[0] || email;
  const row = await tx.user.create({ data: { email, name, role, teams, passwordHash, createdAt: at } });
  audit({ action: "user.added", subject: email, after: { email, name, role, teams: row.teams } });
  return userOf(row);
}
