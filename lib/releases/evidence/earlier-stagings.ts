import { LRUCache } from "lru-cache";
import type { Transaction } from "@/lib/platform/database/db";
import { type Message, say } from "@/lib/platform/message";
import { describeOpen } from "@/lib/releases/gate/judge";
import type { SkillDefinition } from "@/lib/skills/document";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { storedDefinition } from "@/lib/skills/read-document";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { readEvidence } from "./read-evidence";

const MAX_CALLS_TRIED_AGAIN = 200;

/** By rollout. What came before one never changes, and finding it reads whole documents. */
const alikeIds = new LRUCache<string, string[]>({ max: 1_000 });

async function findAlike(db: Transaction, row: RolloutRow, candidate: SkillDefinition): Promise<string[]> {
  const { skillId, startedAt } = row;
  const earlier = await db.rollout.findMany({ where: { skillId, startedAt: { lt: startedAt } } });
  const alike = new Set<string>();
  for (const version of new Set(earlier.map((each) => each.version))) {
    const stored = await db.skillVersion.findUnique({ where: { skillId_version: { skillId, version } } });
    if (stored && changesOnlyWording(storedDefinition(stored), candidate)) alike.add(version);
  }
  return earlier.flatMap(({ id, version }) => (alike.has(version) ? id : []));
}

/** Each staging starts with no pairs. This keeps a new start from wiping out what the same behaviour was seen to do. */
export async function seenBefore(
  db: Transaction,
  row: RolloutRow,
  candidate: SkillDefinition,
): Promise<Message | undefined> {
  const ids = alikeIds.get(row.id) ?? (await findAlike(db, row, candidate));
  alikeIds.set(row.id, ids);
  if (ids.length === 0) return undefined;
  // A rollback is a concern of its own.
  const where = { id: { in: ids }, state: { not: "rolled_back" } };
  for (const earlier of await db.rollout.findMany({ where, orderBy: { startedAt: "desc" } })) {
    const which = { isSame: earlier.version === row.version, version: earlier.version };
    if (earlier.state === "rejected")
      return say("concern.rejected_before", { ...which, reason: earlier.reason });
    const open = describeOpen(
      await readEvidence(db, earlier, earlier.state === "promoted" ? "watch" : "staging"),
    );
    if (open.length > 0) return say("concern.tried_before", { ...which, open: open.join(" ") });
  }
  return undefined;
}

/** The recorded calls on which the skill's earlier rollouts differed, the rarest kinds of difference first. */
export async function callsThatDiffered(db: Transaction, { id, skillId }: RolloutRow): Promise<string[]> {
  const calls = await db.$queryRaw<{ callId: string }[]>`
    SELECT call_id AS "callId" FROM (
      SELECT call_id, row_number() OVER (PARTITION BY rollout_id, differences ORDER BY call_id DESC) AS place
      FROM rollout_pairs JOIN rollouts ON rollouts.id = rollout_id JOIN call_samples USING (call_id)
      WHERE skill_id = ${skillId}::uuid AND rollout_id <> ${id}::uuid AND cardinality(differences) > 0) AS ranked
    WHERE place <= 3 GROUP BY call_id ORDER BY min(place), call_id DESC LIMIT ${MAX_CALLS_TRIED_AGAIN}`;
  return calls.map(({ callId }) => callId);
}
