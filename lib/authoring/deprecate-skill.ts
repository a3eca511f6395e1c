import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { demandMember, whyNotShared } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { nestsDeeperThan } from "@/lib/platform/json";
import { type Message, say, sayAt } from "@/lib/platform/message";
import { type FieldProblem, invalidInput, Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { findSkill, requireSkill, requireVersion, type SkillRow, skillKey } from "@/lib/skills/find-skill";
import { MAX_DOCUMENT_DEPTH, storedDefinition } from "@/lib/skills/read-document";
import {
  type Redirect,
  redirectingDefinition,
  redirectOf,
  redirectSchema,
  refuseIfMerged,
} from "@/lib/skills/redirect";
import { whyNoRedirect } from "@/lib/skills/requests/demand-review";
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import { checkSteps } from "./checks/check-steps";
import { guardEdit } from "./guard-edit";

/** What no redirect may do, whatever state its successor is in. */
export function whyCannotLead(
  { catalogue }: RuntimeServices,
  skill: SkillRow,
  successor: SkillRow,
): Message | undefined {
  if (successor.id === skill.id) return say("redirect.to_itself");
  const served = [skill, successor].find(({ kind }) => kind !== "tool");
  if (served) return say("redirect.not_a_tool", { name: served.name, kind: served.kind });
  if (successor.isSample !== skill.isSample) {
    return say("redirect.across_sample", { isSample: skill.isSample });
  }
  const unshared = whyNotShared("skill", successor, skill.team);
  if (unshared) return unshared;
  const stable = catalogue.find(successor.name)?.stable;
  const reached = stable ? catalogue.bindingOf(stable.definition).definitions.flatMap(nestedSkillNames) : [];
  return reached.map(skillKey).includes(skill.key)
    ? say("redirect.circle", { successor: successor.name, name: skill.name })
    : undefined;
}

export function whyNoSuccessor(
  services: RuntimeServices,
  skill: SkillRow,
  successor: SkillRow | null,
): Message | undefined {
  const stable = successor && services.catalogue.find(successor.name)?.stable;
  if (!stable || successor.state !== "active") return say("redirect.successor_not_live");
  if (successor.redirect && successor.id !== skill.id)
    return say("redirect.successor_deprecated", {
      name: successor.name,
      successor: redirectOf(successor)?.successor,
    });
  return whyCannotLead(services, skill, successor);
}

/** What is wrong with a redirect's templates, under the paths of the redirect's own fields. */
export function checkRedirect(old: SkillDefinition, redirect: Redirect): FieldProblem[] {
  if (nestsDeeperThan(redirect, MAX_DOCUMENT_DEPTH)) {
    return [sayAt("", "document.too_deep", { max: MAX_DOCUMENT_DEPTH })];
  }
  return checkSteps(redirectingDefinition(old, redirect)).map((problem) => ({
    ...problem,
    path: problem.path.replace(/^steps\.0(\.params\.)?/, "").replace(/^result/, "output"),
  }));
}

export async function storeRedirect(
  { tx, actor, at, revision, audit }: Change,
  skill: SkillRow,
  after?: Redirect,
): Promise<void> {
  demandMember(actor, skill);
  const unreviewed = after && (await whyNoRedirect(tx, actor, skill));
  if (unreviewed) throw new Refusal(403, unreviewed);
  const action = after ? "skill.deprecated" : "skill.undeprecated";
  audit({ action, subject: skill.name, before: redirectOf(skill), after });
  const redirect = after ? JSON.stringify(after) : null;
  await tx.skill.update({ where: { id: skill.id }, data: { redirect, revision, updatedAt: at } });
}

/** Sends calls of the old name to a successor, and tells the model so. Its versions stay as they are. */
export const deprecateSkill = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: redirectSchema.extend({ name: nameSchema, ...ifMatchField }),
  run: (services: RuntimeServices, actor, { name, if_match, ...wanted }) =>
    commitChange(services, actor, "skills", async (change): Promise<Redirect> => {
      const skill = await requireSkill(change.tx, name);
      // It is read as a part of the skill, so the ETag is the skill's.
      if (typeof if_match === "string") guardEdit(skill, { name: skill.name, if_match });
      else
        guardFields(
          say("subject.named", { name: skill.name }),
          { redirect: redirectOf(skill) ?? null },
          if_match,
        );
      if (!skill.stableId) throw new Refusal(409, "redirect.unpublished", { name: skill.name });
      const successor = await findSkill(change.tx, wanted.successor);
      const unfit = whyNoSuccessor(services, skill, successor);
      if (unfit || !successor) throw invalidInput([sayAt("successor", unfit as Message)]);
      const before = redirectOf(skill);
      // A merged skill's templates can be edited here, and its target cannot.
      if (before?.successor !== successor.name) refuseIfMerged(skill);
      const redirect = { ...wanted, successor: successor.name, merged: before?.merged };
      const problems = checkRedirect(storedDefinition(await requireVersion(change.tx, skill)), redirect);
      if (problems.length > 0) throw invalidInput(problems);
      await storeRedirect(change, skill, redirect);
      return redirect;
    }),
});

export const undeprecateSkill = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: (services: RuntimeServices, actor, { name }) =>
    commitChange(services, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      if (!skill.redirect) throw new Refusal(409, "redirect.none", { name: skill.name });
      refuseIfMerged(skill);
      await storeRedirect(change, skill);
      return { name: skill.name };
    }),
});
