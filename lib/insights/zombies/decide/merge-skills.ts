import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { verb } from "@/lib/access/verb";
import { runTests } from "@/lib/authoring/checks/run-tests";
import type { MergeRecord } from "@/lib/insights/zombies/decision";
import { say } from "@/lib/platform/message";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { redirectOf, redirectSchema } from "@/lib/skills/redirect";
import { whyNoRedirect } from "@/lib/skills/requests/demand-review";
import { applyEvent } from "@/lib/skills/rollouts/apply-event";
import { checkReach, type Merge, whyNoMerge, whyNotTarget } from "./merge-blockers";
import { warnOfMerge, warnOfRewrite } from "./merge-warnings";
import {
  commitPlan,
  noteField,
  type Plan,
  type Remark,
  refuseIfBlocked,
  remarksOn,
  selectionOf,
  storeDecisions,
} from "./plan";
import { previewPlan } from "./preview-plan";
import { standingClaims } from "./standing-claims";
import { storeTriggers } from "./store-triggers";
import { addTriggers, triggersToMove } from "./triggers";
import { warnIfAlive } from "./warn-if-alive";
import { warnIfStaged } from "./warn-if-staged";
import { whyReviewFirst } from "./why-review-first";
import { openCopies, rewrites, type WorkingCopy } from "./working-copy";

const { input: inputMapping, output: outputMapping } = redirectSchema.shape;

const input = z.strictObject({
  merges: selectionOf(
    z.strictObject({ name: nameSchema, into: nameSchema, input: inputMapping, output: outputMapping }),
    ({ name }) => name,
  ),
  note: noteField,
});

/** A merge changes its target too. */
function skillsIn({ merges }: z.output<typeof input>): string[] {
  return merges.flatMap(({ name, into }) => [name, into]);
}

type Recorded = Merge & { record: MergeRecord };

async function moveTriggers(
  { db }: RuntimeServices,
  target: WorkingCopy,
  merges: Merge[],
): Promise<Recorded[]> {
  const standing = [...(await standingClaims(db, target.row.id)).values()];
  return merges.map((merge) => {
    const { source } = merge;
    const brought = triggersToMove(source.stored.stable as SkillDefinition);
    const { versions, claims } = addTriggers(target.versions, brought, standing);
    standing.push(claims);
    target.versions = versions;
    source.state = "archived";
    source.redirect = merge.redirect;
    return { ...merge, record: { claims, replaced: redirectOf(source.row) } };
  });
}

async function planMerges(
  services: RuntimeServices,
  actor: Actor,
  wanted: z.output<typeof input>,
): Promise<Plan> {
  const copies = await openCopies(services.db, skillsIn(wanted));
  const asked = wanted.merges.map(({ name, into, ...mapping }): Merge => {
    const [source, target] = [copies.of(name), copies.of(into)];
    const successor = target.row.name;
    // A skill that was deprecated in favour of the same target has its mapping already.
    const earlier = source.redirect?.successor === successor ? source.redirect : undefined;
    const { input = earlier?.input, output = earlier?.output } = mapping;
    return { source, target, redirect: { successor, input, output, merged: true } };
  });
  const unreviewed = await Promise.all(
    asked.map(({ source }) => whyNoRedirect(services.db, actor, source.row)),
  );
  const blockers = asked.flatMap((merge, at) =>
    remarksOn(merge.source.row.name, [whyNoMerge(services, merge, asked) ?? unreviewed[at]]),
  );
  const possible = asked.filter(({ source }) => !blockers.some(({ skill }) => skill === source.row.name));
  const targets = [...new Set(possible.map(({ target }) => target))];
  const warnings = [
    ...(await warnIfAlive(
      services,
      possible.map(({ source }) => source.row.name),
    )),
    ...possible.flatMap(({ source }) => warnIfStaged(source.row)),
    ...possible.flatMap((merge) => warnOfMerge(services, merge)),
  ];
  const merges: Recorded[] = [];
  for (const target of targets) {
    merges.push(
      ...(await moveTriggers(
        services,
        target,
        possible.filter((merge) => merge.target === target),
      )),
    );
    const unfit =
      (await whyReviewFirst(services, actor, target, "merge")) ?? whyNotTarget(services, actor, target);
    if (unfit) blockers.push({ skill: target.row.name, ...unfit });
    else warnings.push(...(await warnOfRewrite(services, target)));
  }
  const place = ({ source }: Merge): number => asked.findIndex((merge) => merge.source === source);
  merges.sort((a, b) => place(a) - place(b));
  blockers.push(...checkReach(services.catalogue, merges));

  return {
    copies: copies.all,
    blockers,
    warnings,
    apply: async (change) => {
      const { tx, at, revision, audit } = change;
      for (const target of targets) await storeTriggers(change, target);
      for (const {
        source: { row },
        redirect,
        record,
      } of merges) {
        const data = {
          state: "archived",
          redirect: JSON.stringify(redirect),
          revision,
          updatedAt: at,
        } as const;
        await tx.skill.update({ where: { id: row.id }, data });
        await applyEvent(change, row, { type: "archived" });
        audit({
          action: "skill.merged",
          subject: row.name,
          before: { state: row.state, redirect: record.replaced },
          after: { state: data.state, redirect, moved: record.claims.stable, note: wanted.note },
        });
      }
      return storeDecisions(
        change,
        merges.map(({ source, target, record }) => ({
          skillId: source.row.id,
          action: "merge",
          targetId: target.row.id,
          targetName: target.row.name,
          merge: JSON.stringify(record),
          note: wanted.note,
        })),
      );
    },
  };
}

/** As before any publication. A preview leaves them out, since a viewer may run nothing. */
async function failingTests(services: RuntimeServices, actor: Actor, { copies }: Plan): Promise<Remark[]> {
  const failures: Remark[] = [];
  for (const copy of copies.filter((each) => rewrites(each, "stable"))) {
    const results = await runTests(services, actor, copy.versions.stable as SkillDefinition);
    const messages = results.map(
      ({ name, passed, message }) => !passed && say("merge.test_fails", { name, message }),
    );
    failures.push(...remarksOn(copy.row.name, messages));
  }
  return failures;
}

/** Each skill's triggers move to its target. It is archived, and its name redirects. Nobody gains a grant. */
export const mergeSkills = verb({
  access: "skills:publish",
  scope: { skill: skillsIn },
  input,
  run: async (services: RuntimeServices, actor, wanted) => {
    const plan = await planMerges(services, actor, wanted);
    refuseIfBlocked(plan);
    return commitPlan(services, actor, { ...plan, blockers: await failingTests(services, actor, plan) });
  },
});

export const previewMerge = verb({
  access: "calls:read",
  scope: { skill: skillsIn },
  input,
  run: async (services: RuntimeServices, actor, wanted) =>
    previewPlan(services, actor, await planMerges(services, actor, wanted)),
});
