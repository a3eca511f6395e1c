import { snakeCase } from "es-toolkit";
import { findAction } from "@/lib/skills/steps/actions";
import { CTX_MEMBERS, type CtxMember } from "./ctx-members";

const ONLY_IN_PYTHON: CtxMember[] = [
  { name: "user_id", summary: "The end user's id, or None." },
  { name: "roles", summary: "The end user's roles." },
  { name: "conversation_id", summary: "None outside a conversation." },
  { name: "session_id", summary: "The same as conversation_id." },
  {
    name: "log_event",
    call: "(event, **fields)",
    summary: "Adds a line to the trace, with its fields as JSON.",
  },
];

/** `({ to: x })` becomes `(to=x)`. */
function byKeyword(call: string | undefined): string | undefined {
  return call
    ?.replace(/^\(\{ (.*) \}\)$/, (_call, params: string) => `(${params.replace(/(\w+): /g, "$1=")})`)
    .replace("{ #{} }", "{#{}}")
    .replace("...", "*");
}

/** What `context` offers in Python: all of `ctx`, and a little more. */
export const CONTEXT_MEMBERS: CtxMember[] = [
  ...CTX_MEMBERS.map(({ name, call, summary, snippet }) => ({
    name: findAction(name)?.code?.python?.name ?? snakeCase(name),
    call: byKeyword(call),
    summary: summary.replace(/\bnull\b/, "None").replace(/ (In code it needs|Needs) no await\./, ""),
    snippet: byKeyword(snippet),
  })),
  ...ONLY_IN_PYTHON,
];
