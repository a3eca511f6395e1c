import { mapValues, union } from "es-toolkit";
import { readRollups } from "@/lib/calls/rollups/read-rollups";
import { askWriter, linesIn, portrait, section } from "@/lib/evaluations/ask-writer";
import { isUsersWords } from "@/lib/evaluations/cases/case";
import { lookAlikesOf } from "@/lib/evaluations/cases/draft-cases";
import type { Result } from "@/lib/evaluations/results";
import type { PatientProvider } from "@/lib/evaluations/running/patient-provider";
import { stageFor } from "@/lib/evaluations/stage";
import { answered } from "@/lib/evaluations/tally";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { DAY_MS, startOfHour } from "@/lib/platform/time-range";
import type { RuntimeServices } from "@/lib/runtime/services";
import { quotesAny } from "./quotes-any";
import { bestWording, type State } from "./state";
import { reword, type Wording, wordingOf } from "./wording";

const SHOWN = 10;
const ADDED = { examples: 6, not_for: 3, parameters: 20 };
const CHARACTERS = { description: 1_000, line: 300 };
const ARGUMENT_DAYS = 30;

/** Counted in general words, which quote no value. */
async function wrongArguments(services: RuntimeServices, name: string): Promise<string[]> {
  const from = startOfHour(new Date(services.now().getTime() - ARGUMENT_DAYS * DAY_MS));
  const rows = await readRollups(
    services,
    { topic: "argument", subjects: [name], slots: [{ from }] },
    ["key"],
    SHOWN,
  );
  return rows.map(({ key }) => {
    const [path, , problem] = JSON.parse(key) as string[];
    return path ? `${path}: ${problem}` : String(problem);
  });
}

function findings(name: string, results: Result[], inCalls: string[]): string[] {
  const runs = results.flatMap((result) =>
    answered(result).map(({ candidate }) => ({ ...result, choice: candidate })),
  );
  const requestsOf = (wanted: (run: (typeof runs)[number]) => boolean): string[] =>
    [...new Set(runs.filter(wanted).map(({ request }) => JSON.stringify(shorten(request, 400))))].slice(
      0,
      SHOWN,
    );
  const problems = runs.flatMap(({ choice }) => (choice.skill === name && choice.problem) || []);
  return [
    section(
      `The assistant should have used ${name} for these, and did not:`,
      requestsOf(({ skill, choice }) => skill === name && choice.skill !== name),
    ),
    section(
      "It rightly used it for these:",
      requestsOf(({ skill, choice }) => skill === name && choice.skill === name),
    ),
    section(
      "It used it for these, and should not have:",
      requestsOf(({ choice }) => !choice.right && choice.skill === name && !choice.problem),
    ),
    section("It got these arguments wrong:", [...new Set([...problems, ...inCalls])].slice(0, SHOWN)),
  ];
}

function formFor({ parameters }: Wording): JsonObject {
  const names = Object.keys(parameters).slice(0, ADDED.parameters);
  const lines = (maxItems: number, description: string): JsonObject => ({
    type: "array",
    items: { type: "string" },
    maxItems,
    description,
  });
  return {
    type: "object",
    properties: {
      description: { type: "string", description: "What the tool does, and when to use it." },
      examples: lines(ADDED.examples, "New requests that need the tool."),
      not_for: lines(ADDED.not_for, "Kinds of request that the tool was wrongly used for."),
      parameters: {
        type: "object",
        description: "A better description for each parameter that needs one.",
        properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
      },
    },
    required: ["description", "examples"],
  };
}

/** A writer's next wording, from what went wrong with the best one so far. Undefined if it wrote none. */
export async function proposeWording(
  services: RuntimeServices,
  { state, results, writer }: { state: State; results: Result[]; writer: PatientProvider },
  signal: AbortSignal,
): Promise<Wording | undefined> {
  const { name, stable } = state.skill;
  const published = wordingOf(stable.definition);
  const current = bestWording(state) ?? published;
  const failed = state.rounds
    .filter((_round, at) => at !== state.best)
    .map(({ wording }) => wording.description);
  const prompt = [
    portrait(
      reword(stable.definition, published, current),
      await lookAlikesOf(stageFor(services, state.setting), name),
    ),
    ...findings(name, results, await wrongArguments(services, name)),
    section("These descriptions were tried and were no better, so write another:", failed),
    `Write a better description of ${name}. In one to three sentences, say what it does and for which requests to use it, in the words that users use. Claim only what its parameters and these requests show. Then write ${ADDED.examples} new, short requests that need it, with made-up values.`,
  ];
  const written = await askWriter(
    writer,
    {
      name: "submit_wording",
      system:
        "You edit the descriptions of an AI assistant's tools, so that it picks the right tool and fills it in correctly. Keep to the language of the description. Copy no user's request.",
      prompt: prompt.filter(Boolean).join("\n\n"),
      form: formFor(current),
    },
    signal,
  );
  if (!written) return undefined;
  // A skill is exported and shown to every agent's model, so no user's words may end up in it.
  const isQuote = quotesAny(results.filter(isUsersWords).map(({ request }) => request));
  const own = (value: unknown, maxLength: number): string[] =>
    linesIn(value, maxLength).filter((line) => !isQuote(line));
  const described = isJsonObject(written.parameters) ? written.parameters : {};
  return {
    description: own(written.description, CHARACTERS.description)[0] ?? current.description,
    not_for: union(current.not_for, own(written.not_for, CHARACTERS.line).slice(0, ADDED.not_for)),
    examples: union(current.examples, own(written.examples, CHARACTERS.line).slice(0, ADDED.examples)),
    parameters: mapValues(
      current.parameters,
      (words, parameter) => own(described[parameter], CHARACTERS.line)[0] ?? words,
    ),
  };
}
