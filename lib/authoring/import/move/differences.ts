import { isDeepStrictEqual } from "node:util";
import type { Standing } from "@/lib/authoring/import/standing";
import type { SkillRest } from "@/lib/formats/export/library";
import type { ImportEntry } from "@/lib/formats/import/entry";
import { inWords } from "@/lib/platform/message";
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
    found.set("state", inWords("move.other_state", { there: stateOf(entry), here: skill.state }));
  const isStable = wasPublished(entry) ? holds(skill.stableId, digest) : !skill.stableId;
  if (!isStable && isAsExported(entry, digest, standing)) {
    found.set(
      "stable",
      inWords("move.other_stable", {
        isThere: wasPublished(entry),
        there: entry.document.version,
        isHere: Boolean(skill.stable),
        here: skill.stable?.version,
      }),
    );
  }
  for (const channel of WAITING_CHANNELS) {
    const document = rest?.[channel]?.document;
    if (document && !holds(skill[`${channel}Id`], digestOf(definitionOf(document))))
      found.set(channel, inWords("move.not_in_channel", { version: document.version, channel }));
  }
  if (rest?.redirect && !isDeepStrictEqual(rest.redirect, redirectOf(skill)))
    found.set("redirect", inWords("move.no_redirect", { successor: rest.redirect.successor }));
  return found;
}
