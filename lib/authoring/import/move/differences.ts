import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@/lib/authoring/import/standing";
import type { SkillRest } from "@/lib/formats/export/library";
import type { ImportEntry } from "@/lib/formats/import/entry";
import type { SkillState } from "@/lib/skills/document";
import { definitionOf } from "@/lib/skills/read-document";
import { redirectOf } from "@/lib/skills/redirect";
import { digestOf } from "@/lib/skills/store-version";
import { isAsExported } from "./is-move";

export const WAITING_CHANNELS = ["staging", "draft"] as const;

export type Part = "state" | "stable" | "redirect" | (typeof WAITING_CHANNELS)[number];

export function stateOf({ state }: ImportEntry): SkillState {
  return state === "disabled" || state === "archived" ? state : "active";
}

/** Whether the files say that their version was the stable one. */
export function wasPublished({ state, stamp }: ImportEntry): boolean {
  return !state || (state !== "unpublished" && !stamp?.unpublished);
}

/** Where a skill is not as its export has it, with a sentence for each part. */
export function findDifferences(
  entry: ImportEntry,
  rest: SkillRest | undefined,
  standing: Standing,
): Map<Part, string> {
  const { skill, versions } = standing;
  const found = new Map<Part, string>();
  const digest = digestOf(definitionOf(entry.document));
  const holds = (id: string | null, wanted: string): boolean =>
    versions.some((each) => each.id === id && each.digest === wanted);
  if (skill.state !== stateOf(entry))
    found.set("state", `It is ${stateOf(entry)} in the export, and ${skill.state} here.`);
  const isStable = wasPublished(entry) ? holds(skill.stableId, digest) : !skill.stableId;
  if (!isStable && isAsExported(entry, digest, standing)) {
    const there = wasPublished(entry)
      ? `The export's ${entry.document.version} is published`
      : "It is unpublished";
    found.set(
      "stable",
      `${there} there, and ${skill.stable ? `this server's ${skill.stable.version}` : "no version"} is published here.`,
    );
  }
  for (const channel of WAITING_CHANNELS) {
    const document = rest?.[channel]?.document;
    if (document && !holds(skill[`${channel}Id`], digestOf(definitionOf(document))))
      found.set(channel, `The export's ${document.version} is not in ${channel} here.`);
  }
  if (rest?.redirect && !isDeepStrictEqual(rest.redirect, redirectOf(skill)))
    found.set("redirect", `The export's redirect to "${rest.redirect.successor}" is not in effect here.`);
  return found;
}
