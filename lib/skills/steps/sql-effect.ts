import type { Effect } from "@/lib/skills/document";

const COMMENT = /--[^\r\n]*|\/\*.*?(?:\*\/|$)/;
const QUOTED = /\be'(?:[^'\\]|\\.)*'?|'[^']*'?|"[^"]*"?|\$(?<tag>[a-z_]\w*|)\$.*?(?:\$\k<tag>\$|$)/;
const NOT_CODE = new RegExp(`(${COMMENT.source})|${QUOTED.source}`, "gis");

/** Within a WITH, a statement starts after a bracket. Elsewhere these words belong to a clause, such as FOR UPDATE. */
const AFTER_BRACKET = /[()]\s*(insert(?=\s+into)|update(?=\s+\w)|delete(?=\s+from)|merge(?=\s+into))/g;

const DESTROYING = ["delete", "drop", "truncate"];
const WRITING = ["insert", "update", "merge", "create", "alter"];

const DELETE_FROM = /(?<!\bas\s|\.)\b(delete\s+from|then\s+delete)\b/;
const DROPPED_PART = /\bdrop\b(?!\s+(default|not\s+null|constraint|identity|expression)\b)/;
const HOLDS_A_BODY = /^[\s(]*(do|create\s+(or\s+replace\s+)?(function|procedure))\b/;
const NESTED_COMMENT = /\/\*(?:(?!\*\/|\/\*).)*\/\*/s;

/** A delete inside another statement. A body in quotes cannot be read, and nor can what follows a nested comment. */
function hidesDelete(query: string, code: string, first: string): boolean {
  if (HOLDS_A_BODY.test(code)) return /\b(delete|drop|truncate|execute)\b/i.test(query);
  if (first === "alter") return DROPPED_PART.test(code);
  const runsAnother =
    first === "explain" ? /\banaly[sz]e\b/.test(code) : ["with", "create", "merge"].includes(first);
  return runsAnother && (DELETE_FROM.test(code) || (/\bdelete\b/i.test(query) && NESTED_COMMENT.test(query)));
}

/** Whatever passes for a read runs in a read-only transaction, which holds it to that. */
export function sqlEffect(query: string): Effect {
  const code = query.replace(NOT_CODE, (_text, comment) => (comment ? " " : " _ ")).toLowerCase();
  const first = /^[\s(]*(\w+)/.exec(code)?.[1] ?? "";
  const verbs = first === "with" ? [...code.matchAll(AFTER_BRACKET)].map(([, verb = ""]) => verb) : [first];
  if (verbs.some((verb) => DESTROYING.includes(verb))) return "destructive";
  if (hidesDelete(query, code, first)) return "destructive";
  return verbs.some((verb) => WRITING.includes(verb)) ? "write" : "read";
}
