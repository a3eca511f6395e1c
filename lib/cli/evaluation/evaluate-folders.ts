import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { omit, pickBy } from "es-toolkit";
import type { z } from "zod";
import { readLibrary } from "@/lib/cli/local/read-library";
import { readText } from "@/lib/cli/local/read-text";
import { connect, type Server, type ServerOptions } from "@/lib/cli/remote/connect";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Report } from "@/lib/cli/terminal/output";
import type { Case } from "@/lib/evaluations/cases/case";
import { readCaseFile } from "@/lib/evaluations/cases/read-case-file";
import type { estimateSchema } from "@/lib/evaluations/estimate-evaluation";
import type { EvaluationView } from "@/lib/evaluations/get-evaluation";
import { messageOf } from "@/lib/platform/failure";
import { pluralize } from "@/lib/platform/pluralize";
import { shorten } from "@/lib/platform/shorten";
import type { SkillDocument } from "@/lib/skills/document";
import { awaitEvaluation } from "./await-evaluation";
import {
  choicesOf,
  describeUsage,
  expectedOf,
  figuresOf,
  verdictOf,
  withoutUsersWords,
} from "./describe-evaluation";
import { junitReport, markdownReport, NO_CHANGE } from "./write-reports";

export type EvalOptions = ServerOptions & {
  agent?: string;
  cases?: string;
  runs?: number;
  maxCases?: number;
  markdown: string;
  junit: string;
  dryRun?: true;
};

/** A skill that cannot be read would be evaluated as if it had not changed, so it ends the command. */
async function readCandidates(paths: string[]): Promise<SkillDocument[]> {
  const documents: SkillDocument[] = [];
  for (const folder of paths) {
    for (const { path, reading } of (await readLibrary(folder)).skills) {
      if (!reading.ok)
        throw new CommandError(EXIT.failed, `${path} cannot be read. "skillyard check" says why.`);
      // No model reads a binary file.
      const files = pickBy(
        reading.document.files,
        (file) => typeof file === "string",
      ) as SkillDocument["files"];
      documents.push({ ...reading.document, files });
    }
  }
  return documents;
}

async function readCases(path: string, candidates: SkillDocument[]): Promise<Case[]> {
  const text = await readText(path);
  try {
    return readCaseFile(text, candidates.length === 1 ? candidates[0]?.name : undefined).map((each) =>
      omit(each, ["place"]),
    );
  } catch (error) {
    throw new CommandError(EXIT.usage, `${path}: ${messageOf(error)}`);
  }
}

async function onlyAgent(server: Server): Promise<string> {
  const names = (await server.ask<{ items: { name: string }[] }>("GET", "/agents")).items.map(
    ({ name }) => name,
  );
  if (names.length === 1) return names[0] as string;
  const choice =
    names.length === 0 ? "The server has none yet." : `Use one of: ${shorten(names.join(", "), 300)}.`;
  throw new CommandError(EXIT.usage, `Name the agent whose model is asked, with --agent. ${choice}`);
}

async function writeReports(
  { markdown, junit }: EvalOptions,
  view: EvaluationView | undefined,
  link: string,
): Promise<void> {
  for (const [path, text] of [
    [markdown, markdownReport(view, link)],
    [junit, junitReport(view)],
  ] as const) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
}

export async function evaluateFolders(paths: string[], options: EvalOptions): Promise<Report> {
  const candidates = await readCandidates(paths);
  const cases = options.cases === undefined ? undefined : await readCases(options.cases, candidates);
  const server = await connect(options);
  const agent = options.agent ?? (await onlyAgent(server));
  const body = {
    agent,
    candidates,
    cases,
    add_known_cases: true,
    runs: options.runs,
    max_cases: options.maxCases,
  };
  const estimate = await server.ask<z.output<typeof estimateSchema>>("POST", "/evaluations/estimate", {
    body,
  });
  if (estimate.changed.length === 0) {
    if (!options.dryRun) await writeReports(options, undefined, "");
    return { ok: true, value: { ok: true, changed: [] }, lines: [NO_CHANGE] };
  }
  const plan = `${pluralize(estimate.changed.length, "changed skill")} and ${pluralize(estimate.cases, "case")}: about ${describeUsage(estimate.usage)}.`;
  if (options.dryRun)
    return { ok: true, value: { ok: true, ...estimate }, lines: [plan, ...estimate.warnings] };
  process.stderr.write(`${plan}\n`);

  const { id } = await server.ask<{ id: string }>("POST", "/evaluations", { body });
  const view = withoutUsersWords(await awaitEvaluation(server, id));
  const link = `${server.url}/evaluations/${id}`;
  await writeReports(options, view, link);
  if (!view.regression && (view.error || view.unanswered > 0))
    throw new CommandError(EXIT.server, `${verdictOf(view)} See ${link}`, { id });
  const lost = view.results.filter(({ gain }) => gain < 0);
  return {
    ok: !view.regression,
    value: { ok: !view.regression, ...view },
    lines: [
      ...lost.flatMap((result) => [
        `lost  ${shorten(result.request, 100)}`,
        `      expected ${expectedOf(result)}, and got ${choicesOf(result, "candidate")}`,
      ]),
      ...figuresOf(view),
      `${verdictOf(view)} See ${link}`,
    ],
  };
}
