import { z } from "zod";
import type { Prisma } from "@/lib/platform/database/db";
import type { Redirect } from "@/lib/skills/redirect";
import { type Claims, noTriggers, triggersSchema } from "./decide/triggers";

export const ACTIONS = ["keep", "merge", "archive"] as const;

export const withSkillName = { skill: { select: { name: true, team: true } } } as const;

export type DecisionRow = Prisma.ZombieDecisionGetPayload<{ include: typeof withSkillName }>;

/** `replaced` is the redirect that the skill had before, if it was deprecated. */
export type MergeRecord = { claims: Claims; replaced?: Redirect };

export function mergeRecordOf({ merge }: { merge: string | null }): MergeRecord {
  return merge ? (JSON.parse(merge) as MergeRecord) : { claims: { stable: noTriggers() } };
}

export const decisionSchema = z.object({
  id: z.string(),
  skill: z.string(),
  team: z.string(),
  action: z.enum(ACTIONS),
  until: z.string().nullable(),
  into: z.string().nullable(),
  moved: triggersSchema.nullable().describe("The triggers that a merge gave to its target."),
  note: z.string(),
  decided_by: z.string(),
  decided_at: z.string(),
  undone_by: z.string().nullable(),
  undone_at: z.string().nullable(),
});

export type Decision = z.output<typeof decisionSchema>;

export const decidedSchema = z.object({ decisions: z.array(decisionSchema) });

export type Decided = z.output<typeof decidedSchema>;

export function decisionOf(row: DecisionRow): Decision {
  return {
    id: row.id,
    skill: row.skill.name,
    team: row.skill.team,
    action: row.action,
    until: row.keepUntil?.toISOString() ?? null,
    into: row.targetName,
    moved: row.merge ? mergeRecordOf(row).claims.stable : null,
    note: row.note,
    decided_by: row.decidedBy,
    decided_at: row.decidedAt.toISOString(),
    undone_by: row.undoneBy,
    undone_at: row.undoneAt?.toISOString() ?? null,
  };
}
