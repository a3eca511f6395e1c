import { z } from "zod";
import { isMember } from "@/lib/access/teams/membership";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import type { Prisma } from "@/lib/platform/database/db";
import { containing } from "@/lib/platform/database/like";
import { pageSchema } from "@/lib/platform/paging";
import { plainText } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { SCORABLE } from "./find-scorable";
import { fixSchema, SCORE_NAMES } from "./scores/score";
import type { Summary } from "./store-scores";

const score = z.int().nullable();

const rowSchema = z.object({
  name: z.string(),
  owner: z.string(),
  team: z.string(),
  lowest: score,
  trigger: score,
  correctness: score,
  recoverability: score,
  context: score,
  not_applicable: z.array(z.enum(SCORE_NAMES)).describe("Any other null score lacks data."),
  next_fix: fixSchema.nullable().describe("Null for other teams, since it may name a test or a step."),
  version: z.string().nullable().describe("The version that was scored."),
  outdated: z.boolean().describe("Another version has been published since."),
  computed_at: z.string().nullable().describe("Null until it is first scored."),
});

export const qualityListSchema = z.object({
  items: z.array(rowSchema),
  total: z.int(),
  unscored: z.int().describe("How many of the total still wait for their first scores."),
});

export type QualityRow = z.output<typeof rowSchema>;

const input = z.object({
  q: plainText(200).optional().describe("A part of the name or the owner."),
  tag: plainText(64).optional(),
  team: teamFilter,
  sort: z.enum(["lowest", ...SCORE_NAMES, "name", "computed_at"]).default("lowest"),
  order: z.enum(["asc", "desc"]).default("asc"),
  limit: z.coerce.number().int().min(1).max(1_000).default(50),
  page: pageSchema,
});

function orderOf({ sort, order }: z.output<typeof input>): Prisma.SkillOrderByWithRelationInput[] {
  if (sort === "name") return [{ key: order }];
  const column = sort === "computed_at" ? "computedAt" : sort;
  return [{ quality: { [column]: { sort: order, nulls: "last" } } }, { key: "asc" }];
}

/** The stored scores of every skill in service, worst first. It computes nothing. */
export const listQuality = verb({
  access: "library:read",
  scope: "sifted",
  input,
  run: async ({ db, search }: RoutingServices, actor, asked): Promise<z.output<typeof qualityListSchema>> => {
    const { q, tag, limit, page } = asked;
    const contains = containing(q);
    const where: Prisma.SkillWhereInput = {
      ...SCORABLE,
      team: asked.team,
      ...(tag && { tags: { has: search.canonicalTag(tag) } }),
      ...(q && { OR: [{ name: contains }, { owner: contains }] }),
    };
    const [skills, total, scored] = await Promise.all([
      db.skill.findMany({
        where,
        select: { name: true, owner: true, team: true, quality: true, stable: { select: { version: true } } },
        orderBy: orderOf(asked),
        skip: (page - 1) * limit,
        take: limit,
      }),
      db.skill.count({ where }),
      db.skill.count({ where: { ...where, quality: { computedAt: { not: null } } } }),
    ]);
    const items = skills.map(({ name, owner, team, quality, stable }): QualityRow => {
      const summary: Summary = quality?.summary
        ? JSON.parse(quality.summary)
        : { next_fix: null, not_applicable: [] };
      const version = quality?.version ?? null;
      return {
        name,
        owner,
        team,
        lowest: quality?.lowest ?? null,
        trigger: quality?.trigger ?? null,
        correctness: quality?.correctness ?? null,
        recoverability: quality?.recoverability ?? null,
        context: quality?.context ?? null,
        not_applicable: summary.not_applicable,
        next_fix: isMember(actor, team) ? summary.next_fix : null,
        version,
        outdated: version !== null && version !== stable?.version,
        computed_at: quality?.computedAt?.toISOString() ?? null,
      };
    });
    return { items, total, unscored: Math.max(0, total - scored) };
  },
});
