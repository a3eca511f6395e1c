import { distance } from "fastest-levenshtein";
import { documentSchema } from "@/lib/skills/document";
import { READ_ONLY_FIELDS } from "@/lib/skills/read-document";

/** Spellings that only files have. They are turned into the document's own fields. */
const FILE_FIELDS = [
  "author",
  "input",
  "output",
  "dependencies",
  "requires_network",
  "requires_fs",
  "requires_admin",
];

/** Added by the API, an export or an editor, and not part of a skill. */
export const IGNORED_KEYS = ["$schema", "export_stamp", ...READ_ONLY_FIELDS];

const FIELDS = [...Object.keys(documentSchema.shape), ...FILE_FIELDS];

const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

const FOLDED_FIELDS = FIELDS.map(fold);
const BY_FOLDED = new Map([...FIELDS.map((field) => [fold(field), field] as const), ["triggers", "trigger"]]);

/** The field that a key means: `Name`, `not-for` and `inputSchema` all have one. */
export function fieldNamed(key: string): string | undefined {
  return BY_FOLDED.get(fold(key));
}

/** The field that an unknown key is probably a slip for. */
export function fieldLike(key: string): string | undefined {
  const slips = key.length > 8 ? 2 : 1;
  const folded = fold(key);
  const isNear = (name: string): boolean =>
    Math.abs(name.length - folded.length) <= slips && distance(folded, name) <= slips;
  return FIELDS[FOLDED_FIELDS.findIndex(isNear)];
}
