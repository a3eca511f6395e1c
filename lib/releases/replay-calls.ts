import { z } from "zod";
import { writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import { demandStaged } from "@/lib/skills/rollouts/rollout";
import { requireTrial } from "./find-trial";
import { SAMPLES_PER_SKILL } from "./sampling/sample-store";
import type { ReleaseServices } from "./services";

/** Queues a shadow run for each sampled call of the stable version that has no pair yet, newest first. */
export const replayCalls = verb({
  access: "skills:publish",
  input: z.object({
    name: nameSchema,
    limit: z.int().min(1).max(SAMPLES_PER_SKILL).default(SAMPLES_PER_SKILL),
  }),
  run: async ({ db, now, shadowJobs }: ReleaseServices, actor, { name, limit }) => {
    const trial = await requireTrial(db, { name });
    demandStaged(trial);
    const { skill, row } = trial;
    const calls = await db.$queryRaw<{ callId: string }[]>`
      SELECT call_id AS "callId" FROM call_samples AS sample
      WHERE skill = ${skill.name} AND version = ${row.baseVersion} AND expires_at > ${now()} AND NOT EXISTS (
        SELECT FROM rollout_pairs WHERE rollout_id = ${row.id}::uuid AND phase = 'staging' AND call_id = sample.call_id)
      ORDER BY call_id DESC LIMIT ${limit}`;
    await shadowJobs.add(calls.map(({ callId }) => ({ rolloutId: row.id, phase: "staging", callId })));
    const after = { rollout_id: row.id, version: row.version, queued: calls.length };
    await writeAudit(db, actor, now(), [{ action: "rollout.replayed", subject: skill.name, after }]);
    return { queued: calls.length };
  },
});
