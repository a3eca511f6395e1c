import { isDeepStrictEqual } from "node:util";
import type { FieldChange } from "./report";

const MAX_SHOWN = 300;

type Fields = Record<string, unknown>;

export function differingFields(before: Fields, after: Fields): string[] {
  return Object.keys({ ...before, ...after }).filter(
    (field) => !isDeepStrictEqual(before[field], after[field]),
  );
}

/** `fields` may name secrets, which neither side holds. */
export function fieldChanges(fields: string[], before: Fields, after: Fields): FieldChange[] {
  return fields.map((field) => {
    const values = { before: before[field], after: after[field] };
    return JSON.stringify(values).length > MAX_SHOWN ? { field } : { field, ...values };
  });
}
