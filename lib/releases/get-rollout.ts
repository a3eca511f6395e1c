import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import { nameSchema } from "@/lib/platform/text";
import { versionSchema } from "@/lib/skills/document";
import { applyGate } from "./apply-gate";
import { requireTrial, type SkillTrial } from "./find-trial";
import { replaysItself } from "./replay-on-staging";
import { type RolloutView, viewOfTrial } from "./rollout-view";

export const whichRollout = z.object({
  name: nameSchema,
  id: z
    .uuid()
    .optional()
    .describe("One staging. It goes before the default, and must match `version` if both are given."),
  version: versionSchema
    .optional()
    .describe("Its latest rollout. By default the version in staging, else the last one that was."),
});

export const getRollout = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: whichRollout,
  run: async (services: ConnectorServices, _actor, which) => {
    const trial = await requireTrial(services.db, which);
    // Whoever reads of a promotion or a rollback finds it in effect on their next call.
    await services.changes.sync();
    return viewOfTrial(services, trial);
  },
});

/** They are tried a moment after the staging, so a quick decision would otherwise come just too soon. */
const MADE_UP_WAIT = { everyMs: 200, mostMs: 6_000 };

function lacksOnlyMadeUp({ row }: SkillTrial, view: RolloutView): boolean {
  const isProven = view.state === "collecting" && view.pairs_left === 0;
  return isProven && !view.made_up && !view.judged_by_searches && replaysItself(row);
}

/** After an operator's change, the gate looks at once, so that the answer shows what came of it. */
export async function viewAfterGate(
  services: ConnectorServices,
  { skill: { name }, row: { id } }: SkillTrial,
): Promise<RolloutView> {
  const until = performance.now() + MADE_UP_WAIT.mostMs;
  for (;;) {
    for (const rollout of services.rollouts.of(name)) await applyGate(services, rollout);
    const trial = await requireTrial(services.db, { name, id });
    const view = await viewOfTrial(services, trial);
    if (!lacksOnlyMadeUp(trial, view) || performance.now() > until) return view;
    await sleep(MADE_UP_WAIT.everyMs);
  }
}
