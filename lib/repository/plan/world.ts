import { readStandings } from "@/lib/authoring/import/standing";
import type { Prisma } from "@/lib/platform/database/db";
import { SETTINGS_KINDS } from "@/lib/repository/kinds/all";
import type { SettingsKindName, Stored } from "@/lib/repository/kinds/kind";
import { type Managed, managedOf, withRepository } from "@/lib/repository/managed";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { History } from "@/lib/skills/lineage/lineage";
import { reviewingTeams } from "@/lib/skills/requests/demand-review";

/** All that a plan is made from, on the server's side. */
export type World = Record<SettingsKindName, Map<string, Stored>> & {
  /** By key. */
  skill: Map<string, History>;
  /** By `kind/key`. */
  managed: Map<string, Managed>;
  teams: Set<string>;
  /** The teams that have each publish reviewed. */
  reviewing: Set<string>;
  /** The requests to publish those skills' versions that are open or were declined, oldest first. */
  reviews: Prisma.SkillRequestGetPayload<object>[];
  repository: Prisma.RepositoryGetPayload<object> | null;
};

/** It has the skills that are named, and those that the repository manages. */
export async function readWorld(services: RuntimeServices, id: string, skills: string[]): Promise<World> {
  const { db } = services;
  const rows = await db.managedThing.findMany({
    ...withRepository,
    orderBy: [{ kind: "asc" }, { key: "asc" }],
  });
  const own = rows.flatMap(({ kind, key, repositoryId }) =>
    kind === "skill" && repositoryId === id ? key : [],
  );
  const skill = await readStandings(db, [...skills, ...own]);
  const teams = (await db.team.findMany({ select: { name: true } })).map(({ name }) => name);
  const skillId = { in: [...skill.values()].map((history) => history.skill.id) };
  return {
    connection: await SETTINGS_KINDS.connection.all(services),
    agent: await SETTINGS_KINDS.agent.all(services),
    alert: await SETTINGS_KINDS.alert.all(services),
    skill,
    teams: new Set(teams),
    reviewing: await reviewingTeams(db, teams),
    reviews: await db.skillRequest.findMany({
      where: { kind: "publish", skillId, state: { in: ["open", "declined"] } },
      orderBy: { id: "asc" },
    }),
    managed: new Map(rows.map((row) => [`${row.kind}/${row.key}`, managedOf(row)])),
    repository: await db.repository.findUnique({ where: { id } }),
  };
}
