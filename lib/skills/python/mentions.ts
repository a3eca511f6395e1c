import type { Mentions } from "@/lib/skills/code/find-mentions";
import { deletes } from "@/lib/skills/effect";
import { maybeConstant } from "./constant";
import { argumentOf, beginningOf, type Call, type Expression, lastName } from "./expression";
import { moduleAt, outsideName, type Scope } from "./project";

function pathArgument(call: Call): Expression | undefined {
  const name = lastName(call.callee);
  if (name === "llm") return argumentOf(call, "template") ?? argumentOf(call, "**");
  const opens = name === "read_file" || (name === "template" && call.callee.kind === "member");
  return opens ? (argumentOf(call, "path") ?? call.args[0]?.value) : undefined;
}

/** What a file says about the files that it may open. */
export function mentionsIn(scope: Scope): Mentions {
  const { texts, calls } = moduleAt(scope);
  const mentions: Mentions = { texts: [...texts], beginnings: [] };
  for (const call of calls) {
    const imports = /^(import_module|__import__)$/.test(lastName(call.callee));
    const path = imports ? argumentOf(call, "name", 0) : pathArgument(call);
    if (!path || path.kind === "value") continue;
    const known = imports ? undefined : maybeConstant(scope, path);
    if (typeof known === "string") mentions.texts.push(known);
    // Any shared module may be the one, or be imported by it.
    else mentions.beginnings.push(imports ? beginningOf(path).replace(/\..*/s, "") : beginningOf(path));
  }
  return mentions;
}

function sendsDelete(scope: Scope, call: Call): boolean {
  const name = lastName(call.callee);
  if (name === "delete") return /^(requests|httpx)\.delete$/.test(outsideName(scope, call.callee));
  const [action, key] = name === "sql" ? ["sql", "query"] : ["http", "method"];
  const given = argumentOf(call, key, { sql: 0, request: 0, http_request: 1 }[name]);
  const text = maybeConstant(scope, given);
  return typeof text === "string" && deletes({ action, params: { [key]: text } });
}

/** The lines on which a file plainly sends a delete. Outbound finds those that are computed. */
export function deletesIn(scope: Scope): number[] {
  return moduleAt(scope).calls.flatMap((call) => (sendsDelete(scope, call) ? call.line : []));
}
