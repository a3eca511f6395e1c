import type { Actor } from "@/lib/access/actor";
import { findBlockers } from "@/lib/authoring/checks/check-skill";
import { checkRedirect, whyNoSuccessor } from "@/lib/authoring/deprecate-skill";
import { checkInput, describeProblems, type FieldProblem } from "@/lib/platform/refusal";
import { bindSkill } from "@/lib/routing/bind-skill";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import { namesThroughMerges, redirectChain } from "@/lib/routing/redirect-chain";
import type { RuntimeServices } from "@/lib/runtime/services";
import { MAX_DEPTH } from "@/lib/runtime/steps/call-nested";
import { beyondCeiling, CEILING } from "@/lib/skills/ceiling";
import { definitionSchema, type SkillDefinition } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { findPrivileges } from "@/lib/skills/privileges";
import { type Redirect, redirectingDefinition } from "@/lib/skills/redirect";
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import { type Remark, remarksOn } from "./plan";
import { afterwards, rewrites, type WorkingCopy } from "./working-copy";

export type Merge = { source: WorkingCopy; target: WorkingCopy; redirect: Redirect };

/** Each redirect is a nested call, and the last skill needs room for one of its own. */
const MAX_REDIRECTS = MAX_DEPTH - 2;

function explained(lead: string, problems: FieldProblem[]): string | undefined {
  return problems.length > 0 ? `${lead} ${describeProblems(problems)}` : undefined;
}

function redirectsLeadingTo(catalogue: Catalogue, name: string): number {
  return catalogue.all().reduce((most, { stable }) => {
    const chain = stable?.successor ? redirectChain(catalogue, stable) : [];
    return Math.max(most, chain.findIndex(({ definition }) => definition.name === name) + 1);
  }, 0);
}

/** Why this skill cannot be merged into that one, whatever triggers it brings. */
export function whyNoMerge(services: RuntimeServices, merge: Merge, all: Merge[]): string | undefined {
  const { catalogue, settings } = services;
  const { source, target, redirect } = merge;
  const [old, into] = [source.stored.stable, target.row.name];
  if (!old) return "It was never published, so nobody calls it. Archive it instead.";
  if (source.row.state !== "active")
    return `It is ${source.row.state}. Leave it out, or bring it back first.`;
  if (source === target) return "A skill cannot be merged into itself. Pick another.";
  if (all.some((other) => other.source === target))
    return `"${into}" is being merged too. Pick a skill that stays.`;
  const needs = target.stored.stable?.depends_on.flatMap((name) => namesThroughMerges(catalogue, name));
  if (needs?.map(skillKey).includes(source.row.key)) {
    return `"${into}" depends on it, and would wait for itself. Change that first.`;
  }
  if (redirectsLeadingTo(catalogue, source.row.name) >= MAX_REDIRECTS) {
    return `${MAX_REDIRECTS} redirects in a row lead to it already, and there is no room for more. Undo one first.`;
  }
  return (
    whyNoSuccessor(services, source.row, target.row) ??
    explained("Its mapping does not work.", checkRedirect(old, redirect)) ??
    explained(
      "Its name could not redirect.",
      beyondCeiling(redirectingDefinition(old, redirect), settings.get(CEILING)).map(({ message }) => ({
        path: "",
        message,
      })),
    )
  );
}

/** Why the target cannot be published with the triggers that it has been given. */
export function whyNotTarget(
  services: RuntimeServices,
  actor: Actor,
  target: WorkingCopy,
): string | undefined {
  const { stable, draft } = target.versions;
  const overflows = [stable, draft].flatMap((definition) => {
    const checked = checkInput(definitionSchema.shape.trigger, definition?.trigger);
    return checked.ok ? [] : checked.problems;
  });
  if (overflows.length > 0)
    return explained("It cannot hold all these triggers. Remove some first.", overflows.slice(0, 1));
  if (!stable || !rewrites(target, "stable")) return undefined;
  if (target.row.staging) {
    return `Its version ${target.row.staging.version} is being rolled out, and new triggers would void the evidence. Promote or reject that first.`;
  }
  const problems = [...findPrivileges(actor, stable), ...findBlockers(services, stable)];
  return explained("It cannot be published with the new triggers.", problems);
}

/** A nested call needs no grant, so a skill that calls the old name could take its agents to a target that they lack. */
export function checkReach(catalogue: Catalogue, merges: Merge[]): Remark[] {
  const merged = new Map(merges.map(({ source }) => [source.row.key, afterwards(source)]));
  const find = (name: string): CatalogueSkill | undefined =>
    merged.get(skillKey(name)) ?? catalogue.find(name);
  const namesOf = ([, ...nested]: SkillDefinition[]): Set<string> => new Set(nested.map(({ name }) => name));
  return catalogue.all().flatMap(({ name, stable, allowedAgents }) => {
    if (!stable || stable.successor || merged.has(skillKey(name))) return [];
    if (nestedSkillNames(stable.definition).length === 0) return [];
    const before = namesOf(catalogue.bindingOf(stable.definition).definitions);
    const after = namesOf(bindSkill(stable.definition, find).definitions);
    return merges.flatMap(({ source, target: { row: target } }) => {
      if (!after.has(source.row.name) || before.has(target.name)) return [];
      const isOpen = target.allowedAgents.includes("*");
      const lacking = isOpen ? [] : allowedAgents.filter((agent) => !target.allowedAgents.includes(agent));
      const who = lacking.includes("*") ? "every agent" : lacking.join(", ");
      return remarksOn(source.row.name, [
        name === target.name && `"${name}" would call itself through these redirects. Change that first.`,
        lacking.length > 0 &&
          `"${name}" calls it, so ${who} would reach "${target.name}" without a grant. Grant that, or change "${name}" first.`,
      ]);
    });
  });
}
