import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Transaction } from "@/lib/platform/database/db";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { requireSkill, requireVersion, type SkillRow } from "@/lib/skills/find-skill";
import { MERGE_SOURCE } from "@/lib/skills/lineage/follow-stable";
import { demandPrivileges } from "@/lib/skills/privileges";
import { requiresReview } from "@/lib/skills/requests/demand-review";
import { isSecondPerson, peopleBehind } from "@/lib/skills/requests/request";
import { applyToOne } from "@/lib/skills/rollouts/apply-event";
import { ROLLOUT_MODES, type RolloutRow } from "@/lib/skills/rollouts/rollout";
import { requireTrial } from "./find-trial";
import { viewAfterGate, whichRollout } from "./get-rollout";
import { termsView } from "./rollout-view";

function audited({ id, mode, share, minHours, margin, auto }: RolloutRow): object {
  return { rollout_id: id, mode, share, min_hours: minHours, margin, auto };
}

/** A merge is stored in the name of whoever set it off, and holds the work of the versions that it was built on. */
async function authorsOf(tx: Transaction, skill: SkillRow, version: string): Promise<string[]> {
  const { source, createdBy, builtOn } = await requireVersion(tx, skill, { version });
  if (source !== MERGE_SOURCE || builtOn.length === 0) return [createdBy];
  const where = { skillId: skill.id, version: { in: builtOn }, source: { not: MERGE_SOURCE } };
  const rows = await tx.skillVersion.findMany({ where, select: { createdBy: true } });
  return rows.length > 0 ? rows.map((each) => each.createdBy) : [createdBy];
}

/** Where a team has each version reviewed, its author cannot put it before agents alone. */
async function demandSecondPerson(
  { tx, actor }: Change,
  name: string,
  row: RolloutRow,
  { mode = row.mode, share, auto }: { mode?: string; share?: number | null; auto?: boolean },
): Promise<void> {
  const skill = await requireSkill(tx, name);
  const { team } = skill;
  if (!(await requiresReview(tx, team))) return;
  if (auto) throw new Refusal(409, "review.no_auto", { team });
  if (mode === "shadow" || (mode === row.mode && (share === undefined || share === row.share))) return;
  const { version } = row;
  const people = await peopleBehind(tx, actor);
  for (const author of await authorsOf(tx, skill, version)) {
    const askers = await peopleBehind(tx, { kind: "token", name: author });
    if (!isSecondPerson({ askers }, people)) throw new Refusal(403, "review.canary", { team, version });
  }
}

/** A field that is left out stays as it is. */
export const setRollout = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: whichRollout.omit({ version: true }).extend({
    mode: z.enum(ROLLOUT_MODES).optional(),
    share: z
      .number()
      .min(0)
      .max(1)
      .nullish()
      .describe("Null shadows every call of a quiet skill, and else a fifth."),
    min_hours: z.number().min(0).max(8_760).optional(),
    margin: z.number().min(0.001).max(0.5).optional(),
    auto: z.boolean().optional(),
    ...ifMatchField,
  }),
  run: async (services: ConnectorServices, actor, { name, id, min_hours, if_match, ...rest }) => {
    const trial = await commitChange(services, actor, "skills", async (change) => {
      const trial = await requireTrial(change.tx, { name, id });
      const { skill, row, candidate } = trial;
      guardFields(
        say("subject.rollout", { name: skill.name }),
        { id: row.id, mode: row.mode, ...termsView(row) },
        if_match,
      );
      // Any of these settings can put the version before agents.
      if (!row.endedAt) demandPrivileges(actor, candidate.definition);
      if (!row.endedAt) await demandSecondPerson(change, skill.name, row, rest);
      const terms = { ...rest, minHours: min_hours };
      const changed = await applyToOne(change, skill, { type: "terms_set", id: row.id, terms });
      change.audit({
        action: "rollout.changed",
        subject: skill.name,
        before: audited(row),
        after: audited(changed),
      });
      return trial;
    });
    return viewAfterGate(services, trial);
  },
});
