import { systemActor } from "@/lib/access/actor";
import { type Change, commitChange } from "@/lib/access/commit-change";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { applyEvent } from "@/lib/skills/rollouts/apply-event";
import { phaseOf, promotesItself } from "@/lib/skills/rollouts/rollout";
import { assessRollout } from "./assess-rollout";
import { promote, reject, rollBack } from "./end-rollout";
import { isNewWrite } from "./evidence/difference-keys";
import { readEvidence } from "./evidence/read-evidence";
import { describeOpen, total, whyWorse } from "./gate/judge";

const GATE = systemActor("release gate");

type Move = (change: Change) => Promise<unknown>;

/**
 * Whether the gate saw whole results agree. If not, the version may be meant to differ in ways that no pair showed:
 * a person, a canary or search proved it, or its runs ended at a write that it adds.
 */
function provedAlike({ row, base, candidate }: ActiveRollout): boolean {
  if (!base || !row.passedGate || row.mode !== "shadow") return false;
  return !changesOnlyWording(base.definition, candidate.definition) && !row.accepted.some(isNewWrite);
}

async function afterPromotion(db: Transaction, rollout: ActiveRollout): Promise<Move | undefined> {
  const { row, skill } = rollout;
  const evidence = await readEvidence(db, row, "watch");
  const seen = provedAlike(rollout) ? describeOpen(evidence) : [];
  const reason = whyWorse(evidence) ?? (seen.length > 0 ? seen.join(" ") : undefined);
  return reason === undefined ? undefined : (change) => rollBack(change, { skill, row, evidence, reason });
}

async function inStaging(
  services: ConnectorServices,
  db: Transaction,
  rollout: ActiveRollout,
): Promise<Move | undefined> {
  const { row, skill } = rollout;
  const { evidence, verdict } = await assessRollout(services, db, rollout);
  const { state, summary, isProven } = verdict;
  if (state === "rejected") return (change) => reject(change, { skill, row, evidence, reason: summary });
  if (state === "ready" && promotesItself(row)) {
    // The team may have asked for reviews since the version was staged.
    if (await db.skill.count({ where: { id: row.skillId, owningTeam: { requiresReview: true } } })) {
      const byHand = { type: "terms_set", id: row.id, terms: { auto: false } } as const;
      return (change) => applyEvent(change, { id: row.skillId, name: skill }, byHand);
    }
    const reason = inWords("gate.passed_on_pairs", { pairs: total(evidence.counts) });
    return (change) => promote(change, { skill, row, evidence, reason }, { passedGate: true, accepts: [] });
  }
  if (state === row.state && isProven === (row.provenAt !== null)) return undefined;
  const judged = { type: "judged", id: row.id, state, isProven } as const;
  return (change) => applyEvent(change, { id: row.skillId, name: skill }, judged);
}

/** Looks at a rollout's evidence, and promotes, rejects or rolls back if it says so. Any replica may, at any time. */
export async function applyGate(services: ConnectorServices, rollout: ActiveRollout): Promise<void> {
  const nextMove = async (db: Transaction): Promise<Move | undefined> => {
    const row = await db.rollout.findUnique({ where: { id: rollout.row.id } });
    const phase = row && phaseOf(row, services.now());
    if (!row || !phase) return undefined;
    return phase === "watch"
      ? afterPromotion(db, { ...rollout, row })
      : inStaging(services, db, { ...rollout, row });
  };
  if (!(await nextMove(services.db))) return;
  // Asked again under the lock, since an operator or another replica may have come first.
  await commitChange(services, GATE, "skills", async (change) => (await nextMove(change.tx))?.(change));
}
