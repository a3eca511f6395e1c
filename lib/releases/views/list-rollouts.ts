import { z } from "zod";
import { ownTeams } from "@/lib/access/teams/membership";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Prisma } from "@/lib/platform/database/db";
import { pageSchema } from "@/lib/platform/paging";
import { nameSchema } from "@/lib/platform/text";
import { trialOf } from "@/lib/releases/find-trial";
import { rolloutSchema, viewOfTrial } from "@/lib/releases/rollout-view";
import { type SkillRow, skillKey, withChannels } from "@/lib/skills/find-skill";
import { phaseOf, type RolloutRow, underWay } from "@/lib/skills/rollouts/rollout";

export const rolloutSummarySchema = rolloutSchema
  .pick({
    id: true,
    superseded_by: true,
    skill: true,
    version: true,
    base_version: true,
    state: true,
    mode: true,
    summary: true,
  })
  .extend({
    started_at: z.string(),
    ended_at: z.string().nullable(),
    expected_finish: z.string().nullable(),
    watched_until: z.string().nullable().describe("Set while the old version shadows the promoted one."),
    needs_review: z.boolean().describe("It waits for a person, in staging or after its promotion."),
  });

export type RolloutSummary = z.output<typeof rolloutSummarySchema>;

/** Only a rollout under way has its evidence weighed. One that is over keeps its reason. */
async function summarise(
  services: ConnectorServices,
  skill: SkillRow,
  row: RolloutRow,
): Promise<RolloutSummary> {
  const view = phaseOf(row, services.now())
    ? await viewOfTrial(services, await trialOf(services.db, skill, row))
    : undefined;
  const state = view?.state ?? (row.state as RolloutSummary["state"]);
  return {
    id: row.id,
    superseded_by: row.supersededBy,
    skill: skill.name,
    version: row.version,
    base_version: row.baseVersion || null,
    state,
    mode: row.mode as RolloutSummary["mode"],
    summary: view?.summary ?? row.reason,
    started_at: row.startedAt.toISOString(),
    ended_at: row.endedAt?.toISOString() ?? null,
    expected_finish: view?.expected_finish ?? null,
    watched_until: view?.watch?.until ?? null,
    needs_review: state === "needs_review" || (view?.watch?.needs_review ?? false),
  };
}

export function having(status: "under_way" | "waiting" | "ended", now: Date): Prisma.RolloutWhereInput {
  if (status === "under_way") return underWay(now);
  if (status === "ended")
    return { endedAt: { not: null }, OR: [{ watchUntil: null }, { watchUntil: { lte: now } }] };
  return { OR: [{ state: "needs_review" }, { state: "ready", OR: [{ auto: false }, { mode: "ab" }] }] };
}

export const listRollouts = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    status: z
      .enum(["under_way", "waiting", "ended"])
      .default("under_way")
      .describe("under_way: in staging, or watched. waiting: in staging until a person decides."),
    skill: nameSchema.optional(),
    team: teamFilter,
    limit: z.coerce.number().int().min(1).max(100).default(25),
    page: pageSchema,
  }),
  run: async (services: ConnectorServices, actor, { status, skill, team, limit, page }) => {
    const { db, now } = services;
    const ofSkill = { key: skill && skillKey(skill), team: { ...ownTeams(actor), equals: team } };
    const where = { ...having(status, now()), skill: ofSkill };
    const rows = await db.rollout.findMany({
      where,
      include: { skill: { include: withChannels } },
      orderBy: [{ endedAt: { sort: "desc", nulls: "first" } }, { startedAt: "desc" }, { id: "desc" }],
      skip: (page - 1) * limit,
      take: limit,
    });
    const items: RolloutSummary[] = [];
    for (const row of rows) items.push(await summarise(services, row.skill, row));
    return { items, total: await db.rollout.count({ where }), page, limit };
  },
});
