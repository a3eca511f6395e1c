// A key names one way in which two versions differ, always from the old version to the new, so that what was
// accepted in staging still matches once the two have changed places.

export const REFUSES_OTHERWISE = "refusal";
export const NO_LONGER_STOPS = "failure (removed)";
export const BREAKS_AFTER_WRITE = "failure (after an unsent write)";
export const OUTPUT_UNKNOWN = "output (unknown)";
export const WRITES_UNKNOWN = "write (unknown)";

const FIXED_KEYS: Record<string, string> = {
  [REFUSES_OTHERWISE]: "It refuses for another reason, or in other words",
  [NO_LONGER_STOPS]:
    "It succeeds where the old version was stopped by its own error, a service's refusal or a failed write",
  [BREAKS_AFTER_WRITE]:
    "It fails after a new write, which may only be because that write was not sent and has no answer",
  [OUTPUT_UNKNOWN]:
    "Its output could not be compared, since it needs the answer to a write that was not sent",
  [WRITES_UNKNOWN]:
    "What it writes could not be compared, since it reads in a new way data that has changed since the call",
};

const REFUSALS = {
  added: "It refuses what the old version did",
  removed: "It does what the old version refused",
};

/** Each has a key of its own, so that accepting one does not let the others through. */
const WHOLE_WRITES = {
  added: "It makes a write that the old version did not",
  repeated: "It makes a write more often than the old version",
  reached: "It goes on to a write where the old version had stopped",
  removed: "It leaves out a write that the old version made",
  reordered: "It makes a write without waiting for one that the old version made first",
};

type WriteChange = keyof typeof WHOLE_WRITES;

const CHANGES: Record<string, string> = {
  added: "has a field that the old version lacks",
  removed: "lacks a field that the old version has",
  length: "has a list of another length",
  several: "differs in many fields",
  type: "has a value of another type",
};

export function failureKey(kind: string): string {
  return `failure (${kind})`;
}

/** `guard` tells one reason for refusing from another. */
export function refusalKey(change: keyof typeof REFUSALS, guard = ""): string {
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
  if (Object.hasOwn(FIXED_KEYS, key)) return { meaning: FIXED_KEYS[key] as string };
  if (key.startsWith("refusal"))
    return {
      meaning: REFUSALS[isNewRefusal(key) ? "added" : "removed"],
      subject: /: (.*)/s.exec(place)?.[1],
    };
  if (isOfOutcome(key)) return { meaning: `It fails (${change}) where the old version answered` };
  const subject = place.replace(/^(read|write) /, "");
  if (isNewRead(key)) return { meaning: "It wants a read that the old version has no step for", subject };
  if (isWholeWrite(key) && Object.hasOwn(WHOLE_WRITES, change))
    return { meaning: WHOLE_WRITES[change as WriteChange], subject };
  const what = isOfWrite(key) ? "What it writes" : "Its result";
  const meaning = `${what} ${Object.hasOwn(CHANGES, change) ? CHANGES[change] : "differs"}`;
  return { meaning, subject, field: /[.[:]/.test(place) ? place : undefined };
}
