import { isEqual, partition, union } from "es-toolkit";
import { systemActor } from "@/lib/access/actor";
import { GROUP_PREFIX, type Opening } from "@/lib/access/agents/open-to";
import { commitChange } from "@/lib/access/commit-change";
import type { Role } from "@/lib/access/permissions";
import type { OidcConfig } from "@/lib/platform/config";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { giveRights } from "./change-user";
import { roleByGroups } from "./role-by-groups";
import type { UserRow } from "./user";

/** The sign-on groups that give something. While there is none, the provider is not asked for groups. */
export async function groupsInUse({ db, config }: Platform): Promise<Set<string>> {
  const agents = await db.agent.findMany({
    where: { openTo: { contains: GROUP_PREFIX } },
    select: { openTo: true },
  });
  const openTo = agents.flatMap((agent) => JSON.parse(agent.openTo) as Opening[]);
  const teams = await db.team.findMany({ select: { groups: true } });
  return new Set([
    ...teams.flatMap(({ groups }) => groups),
    ...Object.values(config.oidc?.roleGroups ?? {}).flat(),
    ...openTo.flatMap(({ who }) => (who.startsWith(GROUP_PREFIX) ? who.slice(GROUP_PREFIX.length) : [])),
  ]);
}

type Due = { user: UserRow; role: Role; teams: string[] };

/** As with roles, a team that has groups is held only through them, and any other by hand. */
async function teamsByGroups(tx: Transaction, held: string[], groups: string[]): Promise<string[]> {
  const mapped = await tx.team.findMany({ where: { groups: { isEmpty: false } }, orderBy: { name: "asc" } });
  const [given, withheld] = partition(mapped, (team) => team.groups.some((group) => groups.includes(group)));
  const kept = held.filter((name) => !withheld.some((team) => team.name === name));
  return union(
    kept,
    given.map(({ name }) => name),
  );
}

/** Undefined if the user has just what the groups give. */
async function dueTo(
  tx: Transaction,
  oidc: OidcConfig,
  id: string,
  groups: string[],
): Promise<Due | undefined> {
  const user = await tx.user.findUnique({ where: { id } });
  if (!user) return undefined;
  const isLastAdmin = user.role === "admin" && (await tx.user.count({ where: { role: "admin" } })) === 1;
  const role = isLastAdmin ? user.role : roleByGroups(oidc, user.role, groups);
  const teams = await teamsByGroups(tx, user.teams, groups);
  return role === user.role && isEqual(teams, user.teams) ? undefined : { user, role, teams };
}

/** Gives a user the role and the teams of their sign-on groups, and takes away those of a group that they have left. */
export async function applyGroups(platform: Platform, id: string, groups: string[]): Promise<void> {
  const { oidc } = platform.config;
  // This runs each minute for everyone, so the lock is taken only for a change.
  if (!oidc || !(await dueTo(platform.db, oidc, id, groups))) return;
  await commitChange(platform, systemActor("single sign-on"), "access", async (change) => {
    const { tx } = change;
    const due = await dueTo(tx, oidc, id, groups);
    if (!due) return;
    const { user, role, teams } = due;
    await giveRights(change, user, { role, teams });
  });
}
