import gt from "semver/functions/gt";
import type { SkillRow } from "@/lib/skills/find-skill";

/** The channel that editing goes on from: the draft, else a staged version that is newer than stable, else stable. */
export function latestChannel({ draft, staging, stable }: SkillRow): "draft" | "staging" | "stable" {
  if (draft) return "draft";
  return staging && (!stable || gt(staging.version, stable.version)) ? "staging" : "stable";
}
