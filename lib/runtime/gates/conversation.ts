import { Failure } from "@/lib/platform/failure";
import { namesThroughMerges } from "@/lib/routing/redirect-chain";
import type { Frame } from "@/lib/runtime/frame";
import { conversationScope } from "@/lib/runtime/memory";
import type { OpenCall } from "@/lib/runtime/open-call";
import type { SkillDefinition } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";

export const FAILURES_BEFORE_STOP = 3;
export const STOP_MS = 5 * 60_000;

type Verdict = { stopped?: Failure; unmet?: Failure };

/** Whether this conversation has stopped the skill, and whether it has run what the skill depends on. */
export async function checkConversation(
  { frame }: OpenCall,
  { name, depends_on }: Pick<SkillDefinition, "name" | "depends_on">,
): Promise<Verdict> {
  const scope = conversationScope(frame.caller);
  if (!frame.policy.heedsConversation || (!scope && depends_on.length === 0)) return {};
  const { db, now, catalogue } = frame.services;
  const needs = depends_on.map((needed) => namesThroughMerges(catalogue, needed));
  const skills = [name, ...needs.flat()].map(skillKey);
  const rows = scope ? await db.conversationSkill.findMany({ where: { scope, skill: { in: skills } } }) : [];

  const own = rows.find(({ skill }) => skill === skillKey(name));
  if (own && own.failures >= FAILURES_BEFORE_STOP && now().getTime() - own.updatedAt.getTime() < STOP_MS) {
    return {
      stopped: new Failure("limit", "conversation.keeps_failing", {
        name,
        failures: FAILURES_BEFORE_STOP,
        minutes: STOP_MS / 60_000,
      }),
    };
  }
  const hasSucceeded = (needed: string): boolean =>
    rows.some((row) => row.skill === skillKey(needed) && row.hasSucceeded);
  const missing = needs.filter((names) => !names.some(hasSucceeded)).map((names) => names.at(-1));
  if (missing.length === 0) return {};
  return {
    unmet: new Failure("unmet_dependency", "conversation.unmet_dependency", {
      missing: missing.join(" and "),
      hasConversation: Boolean(scope),
    }),
  };
}

// A stop that has run out starts the count again.
const NOTE_OUTCOME = `
INSERT INTO conversation_skills AS c (scope, skill, has_succeeded, failures, updated_at)
VALUES ($1, $2, $6, CASE WHEN $3 THEN 0 ELSE 1 END, $4)
ON CONFLICT (scope, skill) DO UPDATE SET has_succeeded = c.has_succeeded OR $6, updated_at = $4,
  failures = CASE WHEN $3 THEN 0 WHEN c.failures >= ${FAILURES_BEFORE_STOP} AND c.updated_at <= $5 THEN 1 ELSE c.failures + 1 END`;

async function noteOutcome(
  frame: Frame,
  skill: string,
  succeeded: boolean,
  meetsNeeds: boolean,
): Promise<void> {
  const scope = conversationScope(frame.caller);
  if (!scope || !frame.policy.joinsConversation) return;
  const at = frame.services.now();
  await frame.services.pool.query(NOTE_OUTCOME, [
    scope,
    skillKey(skill),
    succeeded,
    at,
    new Date(at.getTime() - STOP_MS),
    meetsNeeds,
  ]);
}

/** Without `meetsNeeds` it only ends a run of failures, and the skills that depend on this one still wait. */
export function noteSuccess(frame: Frame, skill: string, meetsNeeds = true): Promise<void> {
  return noteOutcome(frame, skill, true, meetsNeeds);
}

export function noteFailure(frame: Frame, skill: string): Promise<void> {
  return noteOutcome(frame, skill, false, false);
}
