import type { Edit } from "@/bench/gate/edits/edit";
import { modulesIn, type Script, scriptsIn } from "@/bench/gate/edits/scripts";
import type { Document } from "@/bench/gate/subjects/read-subject";
import { digestOf } from "@/lib/skills/store-version";
import * as code from "./rewrite-code";
import * as steps from "./rewrite-steps";

const SQL_WORDS = /\b(SELECT|FROM|WHERE|AND|ORDER BY|LIMIT|INSERT INTO|VALUES|UPDATE|SET|RETURNING)\b/g;

function reformatSql(statement: string): string {
  return statement
    .replace(/\s+/g, " ")
    .replace(SQL_WORDS, (word) => `\n${word.toLowerCase()}`)
    .trim();
}

function wrapQuery(statement: string): string {
  return /^\s*SELECT/.test(statement) ? `WITH found AS (${statement}) SELECT * FROM found` : statement;
}

/** Applies a rewrite to every script that `find` gives. */
function across(
  document: Document,
  find: (document: Document) => Script[],
  rewrite: (script: Script) => string,
): Document {
  return find(document).reduce((edited, _script, index) => {
    const script = find(edited)[index] as Script;
    const source = rewrite(script);
    return source === script.source ? edited : script.withSource(source);
  }, document);
}

/** Other ways to write the same skill. The oracle checks that each really is the same. */
export function rewritesOf(document: Document): Edit[] {
  const inModules = (rewrite: (script: Script) => string): Document => across(document, modulesIn, rewrite);
  const inSql = (change: (statement: string) => string): Document =>
    steps.sqlInSteps(inModules(code.sqlInCode(change)), change);
  const rewrites: [kind: string, change: string, documents: Document | Document[]][] = [
    ["rename", "rename every step", steps.renamedSteps(document)],
    ["rename", "rename every variable", inModules(code.renamedVariables)],
    ["reorder", "reverse the steps", steps.reorderedSteps(document)],
    ["reorder", "reverse the fields", steps.reorderedParams(inModules(code.reorderedFields))],
    [
      "equivalent",
      "mirror comparisons and branches",
      across(document, scriptsIn, code.equivalentExpressions),
    ],
    ["equivalent", "join strings in place of templates", inModules(code.joinedStrings)],
    ["extract", "move a value to its own step", steps.extractedSteps(document)],
    ["extract", "move arithmetic to helpers", inModules(code.extractedHelper)],
    ["inline", "inline a step", steps.inlinedSteps(document)],
    ["inline", "inline constants and merge statements", inModules(code.inlined)],
    ["to code", "build the result in code", steps.resultAsCode(document)],
    ["to code", "check a guard in code", steps.guardsAsCode(document)],
    ["reformat", "reformat the code", inModules(code.reformatted)],
    ["logging", "log the input", inModules(code.openingWith('ctx.log("Input", ctx.input);'))],
    ["logging", "log a trace id", inModules(code.openingWith('ctx.log("Trace", crypto.randomUUID());'))],
    ["clock", "read the clock in code", inModules(code.openingWith("const startedAt = Date.now();"))],
    ["clock", "read the clock in a step", steps.withUnusedClock(document)],
    ["SQL", "reformat the statements", inSql(reformatSql)],
    ["SQL", "wrap the queries in WITH", inSql(wrapQuery)],
  ];
  // The order of a document's own fields makes no new version.
  return rewrites.flatMap(([kind, change, documents]) =>
    [documents]
      .flat()
      .flatMap((each) => (digestOf(each) === digestOf(document) ? [] : { kind, change, document: each })),
  );
}
