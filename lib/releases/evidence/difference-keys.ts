import { type Code, inWords } from "@/lib/platform/message";

// A key names one way in which two versions differ, always from the old version to the new, so that what was
// accepted in staging still matches once the two have changed places.

export const REFUSES_OTHERWISE = "refusal";
export const NO_LONGER_STOPS = "failure (removed)";
export const BREAKS_AFTER_WRITE = "failure (after an unsent write)";
export const OUTPUT_UNKNOWN = "output (unknown)";
export const WRITES_UNKNOWN = "write (unknown)";

const FIXED_KEYS: Record<string, Code> = {
  [REFUSES_OTHERWISE]: "difference.refuses_otherwise",
  [NO_LONGER_STOPS]: "difference.no_longer_stops",
  [BREAKS_AFTER_WRITE]: "difference.breaks_after_write",
  [OUTPUT_UNKNOWN]: "difference.output_unknown",
  [WRITES_UNKNOWN]: "difference.writes_unknown",
};

/** Each has a key of its own, so that accepting one does not let the others through. */
const WRITE_CHANGES = ["added", "repeated", "reached", "removed", "reordered"] as const;

type WriteChange = (typeof WRITE_CHANGES)[number];

export function failureKey(kind: string): string {
  return `failure (${kind})`;
}

/** `guard` tells one reason for refusing from another. */
export function refusalKey(change: "added" | "removed", guard = ""): string {
  return `refusal${guard && `: ${guard}`} (${change})`;
}

export function isNewRefusal(key: string): boolean {
  return key.startsWith("refusal") && key.endsWith("(added)");
}

export function wholeWriteKey(route: string, change: WriteChange): string {
  return `write ${route} (${change})`;
}

export function newReadKey(route: string): string {
  return `read ${route} (added)`;
}

export function isNewRead(key: string): boolean {
  return key.startsWith("read ");
}

export function isOfWrite(key: string): boolean {
  return key.startsWith("write ");
}

/** About how a call ended, as opposed to what it gave or wrote. */
export function isOfOutcome(key: string): boolean {
  return /^(refusal|failure)([ :]|$)/.test(key);
}

/** As opposed to a field of one, which follows a colon or a connection's name. A host is followed by a path. */
function isWholeWrite(key: string): boolean {
  return !key.includes(": ") && /^write \S+ ([^\s.]+( \S+)?|\S+ \/.*) \(\w+\)$/s.test(key);
}

export function isNewWrite(key: string): boolean {
  return isWholeWrite(key) && /\((added|repeated|reached)\)$/.test(key);
}

/** Whether `key` is `field`, or lies inside it. */
export function isWithin(key: string, field: string): boolean {
  return key.startsWith(field) && /^($|[.[ ])/.test(key.slice(field.length));
}

export type Explanation = {
  /** What happened, as a sentence with no full stop. */
  meaning: string;
  /** The field or the request that it happened to. */
  subject?: string;
  /** What to ignore, to leave it out. Only a field can be. Anything else can just be accepted. */
  field?: string;
};

export function explainDifference(key: string): Explanation {
  const [, place = key, change = ""] = /^(.*) \((\w+)\)$/s.exec(key) ?? [];
  if (Object.hasOwn(FIXED_KEYS, key)) return { meaning: inWords(FIXED_KEYS[key] as Code) };
  if (key.startsWith("refusal"))
    return {
      meaning: inWords("difference.refusal", { isNew: isNewRefusal(key) }),
      subject: /: (.*)/s.exec(place)?.[1],
    };
  if (isOfOutcome(key)) return { meaning: inWords("difference.fails", { kind: change }) };
  const subject = place.replace(/^(read|write) /, "");
  if (isNewRead(key)) return { meaning: inWords("difference.new_read"), subject };
  const whole = isWholeWrite(key) && WRITE_CHANGES.find((each) => each === change);
  if (whole) return { meaning: inWords(`difference.write_${whole}`), subject };
  const meaning = inWords("difference.value", { isWrite: isOfWrite(key), change });
  return { meaning, subject, field: /[.[:]/.test(place) ? place : undefined };
}
