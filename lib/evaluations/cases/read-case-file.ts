import { mapKeys, omitBy, pick } from "es-toolkit";
import { distance } from "fastest-levenshtein";
import { stripComments } from "jsonc-parser";
import { cleanText } from "@/lib/formats/text/clean-text";
import { withoutFence } from "@/lib/formats/text/without-fence";
import { readJson } from "@/lib/platform/exact-json";
import { messageOf } from "@/lib/platform/failure";
import { isJsonObject, type Json, sameJson } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { checkInput, describeProblems, Refusal } from "@/lib/platform/refusal";
import { type Case, caseSchema, identityOf, MAX_CASES } from "./case";
import { fieldName, readCaseTable } from "./read-case-table";

export const MAX_CASE_FILE_BYTES = 10_000_000;

const OWN_FIELDS = ["request", "messages", "skill", "not_skill", "input", "model_labelled"];
const FIELDS = [...OWN_FIELDS, "query", "should_trigger"];
const NONE = /^(null|none|n\/a|-)$/i;
const YES_OR_NO = new Map([
  ...["true", "yes", "y", "1"].map((word) => [word, true] as const),
  ...["false", "no", "n", "0"].map((word) => [word, false] as const),
]);

/** `place` is where it stands in the file, in words. */
type Entry = { place: string; value: unknown };

export type Placed = Case & { place: string };

const onLine = (line: number): string => inWords("case.line", { line });

function refusal(place: string, cause: string): Refusal {
  return new Refusal(422, "case.unreadable", { place, cause });
}

function parsed(text: string, place: string): Json {
  try {
    return readJson(text);
  } catch (error) {
    throw refusal(place, inWords("case.not_json", { cause: messageOf(error) }));
  }
}

/** One list, bare or in an object, or one case to a line. */
function jsonEntries(text: string): Entry[] {
  const lines = text
    .split("\n")
    .flatMap((line, at) => (line.trim() ? { line: line.trim(), place: onLine(at + 1) } : []));
  if (lines.length > 1 && /^\{.*\},?$/.test(lines[0]?.line ?? ""))
    return lines.map(({ line, place }) => ({ place, value: parsed(line.replace(/,$/, ""), place) }));
  const whole = parsed(text, inWords("case.whole_file"));
  const isWrapper =
    isJsonObject(whole) && !Object.keys(whole).some((key) => ["request", "query"].includes(fieldName(key)));
  const lists = (isWrapper ? Object.values(whole) : [whole]).filter((value) => Array.isArray(value));
  return (lists.length > 0 ? lists.flat() : [whole]).map((value, at) => ({
    place: inWords("case.item", { number: at + 1 }),
    value,
  }));
}

function flag(value: unknown, field: string, place: string): boolean {
  const said = YES_OR_NO.get(String(value).trim().toLowerCase());
  if (said === undefined) throw refusal(place, inWords("case.not_yes_or_no", { field }));
  return said;
}

/** Fields of the author's own, such as an id or a note, are passed over. One that is nearly ours is a slip. */
function readEntry({ place, value }: Entry, skill: string | undefined): Placed {
  if (!isJsonObject(value)) throw refusal(place, inWords("case.not_object"));
  const given = mapKeys(value, (_value, key) => fieldName(String(key))) as Record<string, unknown>;
  for (const name of Object.keys(given).filter((each) => !FIELDS.includes(each))) {
    const meant = FIELDS.find(
      (field) => !(field in given) && distance(name, field) <= (name.length > 4 ? 2 : 1),
    );
    if (meant) throw refusal(place, inWords("case.near_field", { name, meant }));
  }
  const fields = omitBy(pick(given, OWN_FIELDS), (each, name) => each === null && name !== "skill");
  fields.request ??= given.query ?? undefined;
  for (const name of ["skill", "not_skill"])
    if (typeof fields[name] === "string") fields[name] = fields[name].trim();
  if (fields.skill === "" || NONE.test(String(fields.skill))) fields.skill = null;
  for (const name of ["input", "messages"])
    if (typeof fields[name] === "string") fields[name] = parsed(fields[name], `${place}, ${name}`);
  if ("model_labelled" in fields)
    fields.model_labelled = flag(fields.model_labelled, "model_labelled", place);
  if ("should_trigger" in given) {
    const subject = fields.skill ?? skill;
    if (!subject) throw refusal(place, inWords("case.trigger_of_what"));
    Object.assign(
      fields,
      flag(given.should_trigger, "should_trigger", place)
        ? { skill: subject }
        : { skill: null, not_skill: subject },
    );
  }
  const checked = checkInput(caseSchema, fields);
  if (!checked.ok) throw refusal(place, describeProblems(checked.problems));
  return { ...checked.value, place };
}

/** CSV, JSON Lines or JSON. `skill` is the one that a `should_trigger` speaks of. A Refusal says what is wrong, and where. */
export function readCaseFile(written: string, skill?: string): Placed[] {
  const text = withoutFence(cleanText(written).replace(/^\uFEFF/, ""));
  const json = stripComments(text, " ");
  const entries = /^\s*[[{]/.test(json)
    ? jsonEntries(json)
    : readCaseTable(text).map(({ line, fields }) => ({ place: onLine(line), value: fields }));
  if (entries.length === 0) throw new Refusal(422, "case.none_in_file");
  if (entries.length > MAX_CASES) throw new Refusal(413, "case.too_many", { max: MAX_CASES });
  const cases = new Map<string, Placed>();
  for (const each of entries.map((entry) => readEntry(entry, skill))) {
    const earlier = cases.get(identityOf(each)) ?? each;
    if (!sameJson([earlier.skill, earlier.input], [each.skill, each.input]))
      throw refusal(each.place, inWords("case.contradicts", { place: earlier.place }));
    cases.set(identityOf(each), earlier);
  }
  return [...cases.values()];
}
