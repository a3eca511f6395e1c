import { isDeepStrictEqual } from "node:util";
import { pickBy } from "es-toolkit";
import type { Json } from "@/lib/platform/json";
import { needsOf } from "@/lib/processes/packages/read-needs";
import type { SkillDefinition } from "@/lib/skills/document";
import { changesOnlyWording, FIELD_CLASSES } from "@/lib/skills/field-classes";
import { type Conflict, mergeEdits, type Side } from "@/lib/skills/merge-edits";

type Versions = Record<"old" | "promoted" | "live", SkillDefinition>;

function isWording(field: string | undefined): boolean {
  return FIELD_CLASSES[field as keyof SkillDefinition] === "wording";
}

/** Inside a schema, the later version changed texts alone. Anything larger is a part that the old one lacks. */
function laterIfWording({ path, mine, theirs }: Conflict): Side {
  const isText = [mine, theirs].every((value) => value === undefined || typeof value === "string");
  return isWording(path[0]) || isText ? "theirs" : "mine";
}

/** The old version, with each change of wording that `live` made to `promoted`. It always behaves as the old one. */
export function keepLaterWording({ old, promoted, live }: Versions): SkillDefinition {
  const edits = { base: promoted as Json, mine: old as Json, theirs: live as Json };
  const merged = { ...(mergeEdits(edits, laterIfWording) as SkillDefinition) };
  // Packages may be listed there, and the old lock is for the old list.
  if (
    !isDeepStrictEqual(needsOf(old).requirements, needsOf({ ...old, metadata: merged.metadata }).requirements)
  )
    merged.metadata = old.metadata;
  if (changesOnlyWording(old, merged)) return merged;
  return {
    ...pickBy(old, (_, field) => !isWording(field)),
    ...pickBy(merged, (_, field) => isWording(field)),
  } as SkillDefinition;
}
