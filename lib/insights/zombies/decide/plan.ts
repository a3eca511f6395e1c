import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { demandMember } from "@/lib/access/teams/membership";
import { type Decided, decisionOf, withSkillName } from "@/lib/insights/zombies/decision";
import type { Prisma } from "@/lib/platform/database/db";
import { messageFields } from "@/lib/platform/field-problems";
import { type Message, rule, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { describeProblems, Refusal } from "@/lib/platform/refusal";
import { nameSchema, plainText } from "@/lib/platform/text";
import { skillKey } from "@/lib/skills/find-skill";
import type { WorkingCopy } from "./working-copy";

export const MAX_SELECTION = 100;

export function selectionOf<Item extends z.ZodType>(
  item: Item,
  nameOf: (item: z.output<Item>) => string,
): z.ZodArray<Item> {
  return z
    .array(item)
    .min(1, rule("decision.none_selected"))
    .max(MAX_SELECTION, rule("decision.too_many", { max: MAX_SELECTION }))
    .refine(
      (items) => new Set(items.map((each) => skillKey(nameOf(each)))).size === items.length,
      rule("decision.repeated"),
    );
}

export const skillsField = selectionOf(nameSchema, String);
export const noteField = plainText(500).default("").describe("Why, for whoever reads the decision later.");

export const remarkSchema = z.object({ skill: z.string(), ...messageFields });

export type Remark = z.output<typeof remarkSchema>;

/** A decision on a whole selection, worked out and not yet stored. Its preview and its verb share it. */
export type Plan = {
  copies: WorkingCopy[];
  /** Any one of these stops all of it. */
  blockers: Remark[];
  warnings: Remark[];
  /** Gives the ids of the decisions that it made or undid. */
  apply: (change: Change) => Promise<string[]>;
};

export function remarksOn(skill: string, messages: (Message | "" | false | null | undefined)[]): Remark[] {
  return messages.flatMap((message) => (message ? { skill, ...message } : []));
}

type NewDecision = Omit<Prisma.ZombieDecisionCreateManyInput, "id" | "decidedBy" | "decidedAt">;

export async function storeDecisions({ tx, actor, at }: Change, decisions: NewDecision[]): Promise<string[]> {
  const data = decisions.map((decision) => ({
    ...decision,
    id: uuid(),
    decidedBy: actor.name,
    decidedAt: at,
  }));
  await tx.zombieDecision.createMany({ data });
  return data.map(({ id }) => id);
}

export function refuseIfBlocked({ blockers }: Pick<Plan, "blockers">): void {
  const errors = blockers.map((blocker) => sayAt(blocker.skill, blocker));
  if (errors.length > 0)
    throw new Refusal(409, "decision.blocked", { problems: describeProblems(errors), errors });
}

/** All or nothing, and only if no skill that the plan read has changed since. */
export function commitPlan(platform: Platform, actor: Actor, plan: Plan): Promise<Decided> {
  refuseIfBlocked(plan);
  return commitChange(platform, actor, "skills", async (change) => {
    const rows = plan.copies.map(({ row }) => row);
    // One may have changed teams between the check of the scope and the plan.
    for (const row of rows) demandMember(actor, row);
    const now = await change.tx.skill.findMany({
      where: { id: { in: rows.map(({ id }) => id) } },
      select: { id: true, revision: true },
    });
    const revisions = new Map(now.map(({ id, revision }) => [id, revision]));
    const stale = rows.find(({ id, revision }) => revisions.get(id) !== revision);
    if (stale) throw new Refusal(409, "decision.stale", { name: stale.name });
    const decisions = await change.tx.zombieDecision.findMany({
      where: { id: { in: await plan.apply(change) } },
      include: withSkillName,
      orderBy: { id: "asc" },
    });
    return { decisions: decisions.map(decisionOf) };
  });
}
