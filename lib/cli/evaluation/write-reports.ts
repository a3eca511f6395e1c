import escapeHtml from "escape-html";
import { harmlessLine } from "@/lib/cli/terminal/harmless";
import type { EvaluationView } from "@/lib/evaluations/get-evaluation";
import { shorten } from "@/lib/platform/shorten";
import { type CaseResult, choicesOf, expectedOf, figuresOf, verdictOf } from "./describe-evaluation";

const MAX_ROWS = 100;
const REQUEST_CHARACTERS = 200;

export const NO_CHANGE = "Nothing that a model reads has changed.";

/** As code, in which a pull request's page makes no link, mention or markup. */
function code(text: string): string {
  const line = harmlessLine(text).replaceAll("|", "\\|");
  const fence = "`".repeat(Math.max(0, ...[...line.matchAll(/`+/g)].map(([run]) => run.length)) + 1);
  return `${fence} ${line} ${fence}`;
}

function prose(text: string): string {
  return harmlessLine(text).replace(/[\\`*_[\]<>&|~@#!]/g, "\\$&");
}

function table(head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const lines = [head, head.map(() => "---"), ...rows.slice(0, MAX_ROWS)].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  return [lines.join("\n"), ...(rows.length > MAX_ROWS ? [`And ${rows.length - MAX_ROWS} more.`] : [])];
}

/** With no evaluation, nothing had changed. */
export function markdownReport(view: EvaluationView | undefined, link: string): string {
  const title = "## Skillyard evaluation";
  if (!view) return `${title}\n\n${NO_CHANGE}\n`;
  const changed = view.results.filter((result) => result.changed).sort((a, b) => a.gain - b.gain);
  const blocks = [
    title,
    `**${prose(verdictOf(view))}**`,
    `Agent ${code(view.agent)} with ${code(view.models.candidate.model)}. [Open it in the console](${link}).`,
    figuresOf(view)
      .map((line) => `- ${prose(line)}`)
      .join("\n"),
    ...table(
      ["", "Request", "Expected", "Before", "After"],
      changed.map((result) => [
        result.gain === 0 ? "" : result.gain > 0 ? "Won" : "**Lost**",
        ...[
          shorten(result.request, REQUEST_CHARACTERS),
          expectedOf(result),
          choicesOf(result, "baseline"),
          choicesOf(result, "candidate"),
        ].map(code),
      ]),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** XML has no way to write these two, or the controls that `harmlessLine` spells out. */
function xml(text: string): string {
  return escapeHtml(harmlessLine(text).replace(/[\uFFFE\uFFFF]/g, "\uFFFD"));
}

/** A case fails only as a part of a regression, so the file and the exit code agree. */
function faultOf({ regressed }: EvaluationView, result: CaseResult): string {
  const [first] = result.runs;
  if (first && "error" in first && result.runs.every((run) => "error" in run))
    return `<error message="${xml(first.error)}"/>`;
  if (result.gain >= 0 || !regressed.includes(result.skill ?? result.not_skill ?? null)) return "";
  return `<failure message="${xml(`Before: ${choicesOf(result, "baseline")}. After: ${choicesOf(result, "candidate")}.`)}"/>`;
}

export function junitReport(view: EvaluationView | undefined): string {
  const cases = (view?.results ?? []).map((result) => ({
    group: expectedOf(result),
    name: shorten(result.request, REQUEST_CHARACTERS),
    fault: view ? faultOf(view, result) : "",
  }));
  if (view?.error)
    cases.push({ group: "evaluation", name: "It finishes", fault: `<error message="${xml(view.error)}"/>` });
  const count = (tag: string): number => cases.filter(({ fault }) => fault.startsWith(`<${tag}`)).length;
  const counts = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="skillyard eval" ${counts}>`,
    ...cases.map(
      ({ group, name, fault }) =>
        `    <testcase classname="${xml(group)}" name="${xml(name)}">${fault}</testcase>`,
    ),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
