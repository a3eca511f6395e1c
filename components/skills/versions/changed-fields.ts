import { DOCUMENT_FIELDS } from "@/components/skills/field-labels";
import { isJsonObject, sameJson } from "@/lib/platform/json";
import { DEFAULT_TIMEOUT_MS, type SkillDocument } from "@/lib/skills/document";

export type FieldChange = { path: string[]; before: unknown; after: unknown };

function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === undefined || value === "" || (isJsonObject(value) && Object.keys(value).length === 0);
}

function byKey(field: string, before: object = {}, after: object = {}): FieldChange[] {
  const [old, next] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...next.keys(), ...old.keys()])].map((key) => ({
    path: [field, key],
    before: old.get(key),
    after: next.get(key),
  }));
}

/** What differs, file by file and field by field. With nothing `before`, all that has been filled in. */
export function changedFields(before: SkillDocument | undefined, after: SkillDocument): FieldChange[] {
  const changes = DOCUMENT_FIELDS.flatMap((field): FieldChange[] => {
    if (field === "version") return [];
    if (field === "files" || field === "shared_files" || field === "trigger")
      return byKey(field, before?.[field], after[field]);
    if (field === "timeout_ms" && !before && after[field] === DEFAULT_TIMEOUT_MS) return [];
    return [{ path: [field], before: before?.[field], after: after[field] }];
  });
  return changes.filter((change) =>
    before ? !sameJson(change.before, change.after) : !isBlank(change.after),
  );
}
