import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { nestsDeeperThan } from "@/lib/platform/json";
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
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import { checkSteps } from "./checks/check-steps";
import { guardEdit } from "./guard-edit";

/** What no redirect may do, whatever state its successor is in. */
export function whyCannotLead(
  { catalogue }: RuntimeServices,
  skill: SkillRow,
  successor: SkillRow,
): string | undefined {
  if (successor.id === skill.id) return "A skill cannot succeed itself.";
  const served = [skill, successor].find(({ kind }) => kind !== "tool");
  if (served)
    return `"${served.name}" is a ${served.kind}, and only tools redirect. Disable or archive it instead.`;
  if (successor.isSample !== skill.isSample) {
    return `No agent sees both sample skills and real ones. Pick a ${skill.isSample ? "sample" : "real"} skill.`;
  }
  const stable = catalogue.find(successor.name)?.stable;
  const reached = stable ? catalogue.bindingOf(stable.definition).definitions.flatMap(nestedSkillNames) : [];
  return reached.map(skillKey).includes(skill.key)
    ? `"${successor.name}" calls "${skill.name}", so the redirect would go round in a circle. Change that first.`
    : undefined;
}

export function whyNoSuccessor(
  services: RuntimeServices,
  skill: SkillRow,
  successor: SkillRow | null,
): string | undefined {
  const stable = successor && services.catalogue.find(successor.name)?.stable;
  if (!stable || successor.state !== "active") return "Pick a skill that is published and enabled.";
  if (successor.redirect && successor.id !== skill.id)
    return `"${successor.name}" is deprecated too. Pick "${redirectOf(successor)?.successor}".`;
  return whyCannotLead(services, skill, successor);
}

/** What is wrong with a redirect's templates, under the paths of the redirect's own fields. */
export function checkRedirect(old: SkillDefinition, redirect: Redirect): FieldProblem[] {
  if (nestsDeeperThan(redirect, MAX_DOCUMENT_DEPTH)) {
    return [{ path: "", message: `It nests deeper than ${MAX_DOCUMENT_DEPTH} levels.` }];
  }
  return checkSteps(redirectingDefinition(old, redirect)).map(({ path, message }) => ({
    path: path.replace(/^steps\.0(\.params\.)?/, "").replace(/^result/, "output"),
    message,
  }));
}

export async function storeRedirect(
  { tx, at, revision, audit }: Change,
  skill: SkillRow,
  after?: Redirect,
): Promise<void> {
  const action = after ? "skill.deprecated" : "skill.undeprecated";
  audit({ action, subject: skill.name, before: redirectOf(skill), after });
  const redirect = after ? JSON.stringify(after) : null;
  await tx.skill.update({ where: { id: skill.id }, data: { redirect, revision, updatedAt: at } });
}

/** Sends calls of the old name to a successor, and tells the model so. Its versions stay as they are. */
export const deprecateSkill = verb({
  access: "skills:publish",
  input: redirectSchema.extend({ name: nameSchema, ...ifMatchField }),
  run: (services: RuntimeServices, actor, { name, if_match, ...wanted }) =>
    commitChange(services, actor, "skills", async (change): Promise<Redirect> => {
      const skill = await requireSkill(change.tx, name);
      // It is read as a part of the skill, so the ETag is the skill's.
      if (typeof if_match === "string") guardEdit(skill, { name: skill.name, if_match });
      else guardFields(`"${skill.name}"`, { redirect: redirectOf(skill) ?? null }, if_match);
      if (!skill.stableId)
        throw new Refusal(
          409,
          `"${skill.name}" was never published, so nobody calls it. Archive it instead.`,
        );
      const successor = await findSkill(change.tx, wanted.successor);
      const unfit = whyNoSuccessor(services, skill, successor);
      if (unfit || !successor) throw invalidInput([{ path: "successor", message: unfit ?? "" }]);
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
  input: z.object({ name: nameSchema }),
  run: (services: RuntimeServices, actor, { name }) =>
    commitChange(services, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      if (!skill.redirect) throw new Refusal(409, `"${skill.name}" is not deprecated.`);
      refuseIfMerged(skill);
      await storeRedirect(change, skill);
      return { name: skill.name };
    }),
});
