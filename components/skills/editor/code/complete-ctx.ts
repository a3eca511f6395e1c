import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { CTX_MEMBERS } from "./ctx-members";

/** The fields of `ctx.input` and `ctx.steps` in this skill. */
export type KnownNames = { input: string[]; steps: string[] };

const MEMBERS = CTX_MEMBERS.map(({ name, call, summary, snippet = "(#{})" }): Completion => {
  const completion = { label: name, info: call ? `${name}${call}\n${summary}` : summary };
  return call ? snippetCompletion(name + snippet, completion) : completion;
});

export function completeCtx(context: CompletionContext, known: KnownNames): CompletionResult | null {
  const typed = context.matchBefore(/(?<![\w$.])(ctx|ctx\.\w+|input)\.[\w$]*/);
  if (!typed) return null;
  const dot = typed.text.lastIndexOf(".");
  const owner = typed.text.slice(0, dot).replace(/^ctx\./, "");
  const fields = { ...known, user: ["id", "roles"], agent: ["name"], conversation: ["id"] };
  const names = new Map(Object.entries(fields)).get(owner) ?? [];
  const dottable = names.filter((name) => /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name));
  return {
    from: typed.from + dot + 1,
    options: owner === "ctx" ? MEMBERS : dottable.map((label) => ({ label })),
    validFor: /^[\w$]*$/,
  };
}
