import { z } from "zod";
import { writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import { demandStaged } from "@/lib/skills/rollouts/rollout";
import { requireTrial } from "./find-trial";
import { SAMPLES_PER_SKILL } from "./sampling/sample-store";
import { unpairedCalls } from "./sampling/unpaired-calls";
import type { ReleaseServices } from "./services";

/** Queues a shadow run for each recorded call that has no pair yet, newest first. */
export const replayCalls = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: z.object({
    name: nameSchema,
    limit: z.int().min(1).max(SAMPLES_PER_SKILL).default(SAMPLES_PER_SKILL),
  }),
  run: async ({ db, now, shadowJobs }: ReleaseServices, actor, { name, limit }) => {
    const trial = await requireTrial(db, { name });
    demandStaged(trial);
    const { skill, row } = trial;
    const calls = await unpairedCalls(db, skill.name, row, { limit });
    await shadowJobs.add(calls.map((callId) => ({ rolloutId: row.id, phase: "staging", callId })));
    const after = { rollout_id: row.id, version: row.version, queued: calls.length };
    await writeAudit(db, actor, now(), [{ action: "rollout.replayed", subject: skill.name, after }]);
    return { queued: calls.length };
  },
});
