// What the Agent Skills specification asks of a SKILL.md.
import { hash } from "node:crypto";
import { shorten } from "@/lib/platform/shorten";

const MAX_NAME = 64;
const MARK_LENGTH = 6;
const MAX_DESCRIPTION = 1_024;

/** Its optional fields that a skill keeps in `metadata`, each with its greatest length. */
export const OPTIONAL_FIELDS = { license: 10_000, compatibility: 500, "allowed-tools": 10_000 };

/** Lower case, with single hyphens between words. */
export function specName(name: string): string {
  const words = name.toLowerCase().split(/[^a-z0-9]+/);
  return words.filter(Boolean).join("-") || "skill";
}

/** For a skill whose `specName` is another's too. */
export function markedSpecName(name: string): string {
  const stem = specName(specName(name).slice(0, MAX_NAME - MARK_LENGTH - 1));
  return `${stem}-${hash("sha256", name).slice(0, MARK_LENGTH)}`;
}

export function specDescription(description: string): string {
  return shorten(description, MAX_DESCRIPTION);
}

/** Whether a value in SKILL.md is only what the specification makes of the one in skill.json. */
export function isSpecForm(field: string, inMarkdown: unknown, inJson: unknown): boolean {
  if (typeof inJson !== "string") return false;
  if (field === "name") return inMarkdown === specName(inJson) || inMarkdown === markedSpecName(inJson);
  return field === "description" && inMarkdown === specDescription(inJson);
}
