import type { Actor } from "@/lib/access/actor";
import { findBlockers } from "@/lib/authoring/checks/check-skill";
import { checkRedirect, whyNoSuccessor } from "@/lib/authoring/deprecate-skill";
import { type Message, say } from "@/lib/platform/message";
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

function explained(
  code: `merge.${"bad_mapping" | "cannot_redirect" | "too_many_triggers" | "target_blocked"}`,
  problems: FieldProblem[],
): Message | undefined {
  return problems.length > 0 ? say(code, { problems: describeProblems(problems) }) : undefined;
}

function redirectsLeadingTo(catalogue: Catalogue, name: string): number {
  return catalogue.all().reduce((most, { stable }) => {
    const chain = stable?.successor ? redirectChain(catalogue, stable) : [];
    return Math.max(most, chain.findIndex(({ definition }) => definition.name === name) + 1);
  }, 0);
}

/** Why this skill cannot be merged into that one, whatever triggers it brings. */
export function whyNoMerge(services: RuntimeServices, merge: Merge, all: Merge[]): Message | undefined {
  const { catalogue, settings } = services;
  const { source, target, redirect } = merge;
  const [old, into] = [source.stored.stable, target.row.name];
  if (!old) return say("merge.unpublished");
  if (source.row.state !== "active") return say("merge.not_active", { state: source.row.state });
  if (source === target) return say("merge.into_itself");
  if (all.some((other) => other.source === target)) return say("merge.target_merged", { into });
  const needs = target.stored.stable?.depends_on.flatMap((name) => namesThroughMerges(catalogue, name));
  if (needs?.map(skillKey).includes(source.row.key)) {
    return say("merge.target_depends", { into });
  }
  if (redirectsLeadingTo(catalogue, source.row.name) >= MAX_REDIRECTS) {
    return say("merge.too_many_redirects", { max: MAX_REDIRECTS });
  }
  return (
    whyNoSuccessor(services, source.row, target.row) ??
    explained("merge.bad_mapping", checkRedirect(old, redirect)) ??
    explained(
      "merge.cannot_redirect",
      beyondCeiling(redirectingDefinition(old, redirect), settings.get(CEILING)).map((problem) => ({
        ...problem,
        path: "",
      })),
    )
  );
}

/** Why the target cannot be published with the triggers that it has been given. */
export function whyNotTarget(
  services: RuntimeServices,
  actor: Actor,
  target: WorkingCopy,
): Message | undefined {
  const { stable, draft } = target.versions;
  const overflows = [stable, draft].flatMap((definition) => {
    const checked = checkInput(definitionSchema.shape.trigger, definition?.trigger);
    return checked.ok ? [] : checked.problems;
  });
  if (overflows.length > 0) return explained("merge.too_many_triggers", overflows.slice(0, 1));
  if (!stable || !rewrites(target, "stable")) return undefined;
  if (target.row.staging) {
    return say("merge.target_staged", { version: target.row.staging.version });
  }
  const problems = [...findPrivileges(actor, stable), ...findBlockers(services, stable)];
  return explained("merge.target_blocked", problems);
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
      return remarksOn(source.row.name, [
        name === target.name && say("merge.calls_itself", { name }),
        lacking.length > 0 &&
          say("merge.bypasses_grant", {
            name,
            isEveryAgent: lacking.includes("*"),
            agents: lacking,
            target: target.name,
          }),
      ]);
    });
  });
}
