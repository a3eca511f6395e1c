import { mapValues, union } from "es-toolkit";
import { readWrongArguments } from "@/lib/calls/rollups/read-wrong-arguments";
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
const ADDED = { examples: 4, not_for: 3, parameters: 20 };
const CHARACTERS = { description: 1_000, line: 300 };
const ARGUMENT_DAYS = 30;

type Field = { name: string; schema: JsonObject; task: string };

async function wrongArguments(services: RuntimeServices, name: string): Promise<string[]> {
  const from = startOfHour(new Date(services.now().getTime() - ARGUMENT_DAYS * DAY_MS));
  const rows = await readWrongArguments(services, { skill: name, slots: [{ from }] }, SHOWN);
  return rows.map(({ path, problem }) => (path ? `${path}: ${problem}` : problem));
}

type Findings = Record<"missed" | "found" | "taken" | "wrongArguments", string[]>;

function findingsIn(name: string, results: Result[], inCalls: string[]): Findings {
  const runs = results.flatMap((result) =>
    answered(result).map(({ candidate }) => ({ ...result, choice: candidate })),
  );
  const requestsOf = (wanted: (run: (typeof runs)[number]) => boolean): string[] =>
    [...new Set(runs.filter(wanted).map(({ request }) => JSON.stringify(shorten(request, 400))))].slice(
      0,
      SHOWN,
    );
  const problems = runs.flatMap(({ choice }) => (choice.skill === name && choice.problem) || []);
  return {
    missed: requestsOf(({ skill, choice }) => skill === name && choice.skill !== name),
    found: requestsOf(({ skill, choice }) => skill === name && choice.skill === name),
    taken: requestsOf(({ skill, choice }) => skill !== name && !choice.right && choice.skill === name),
    wrongArguments: [...new Set([...problems, ...inCalls])].slice(0, SHOWN),
  };
}

/** A model fills in every field that it is given, so it gets only those for which there is a cause. */
function fieldsFor(name: string, { parameters }: Wording, { taken, wrongArguments }: Findings): Field[] {
  const text = { type: "string" };
  const wanting = Object.keys(parameters)
    .filter((each) => wrongArguments.length > 0 || !parameters[each])
    .slice(0, ADDED.parameters);
  const fields: (Field | false)[] = [
    {
      name: "description",
      schema: text,
      task: `Write a new description of ${name}, in one to three sentences. Say what it does for users, and name the topics and kinds of request that it is for. Claim only what its parameters and these requests show.`,
    },
    {
      name: "requests",
      schema: { type: "array", items: text, maxItems: ADDED.examples },
      task: `In "requests", write ${ADDED.examples} more requests that users might send, on the same topics and in other words.`,
    },
    taken.length > 0 && {
      name: "not_for",
      schema: { type: "array", items: text, maxItems: ADDED.not_for },
      task: 'In "not_for", name in a few words each topic that it was wrongly used for.',
    },
    wanting.length > 0 && {
      name: "parameters",
      schema: { type: "object", properties: Object.fromEntries(wanting.map((each) => [each, text])) },
      task: 'In "parameters", say for each what it holds, and in which format.',
    },
  ];
  return fields.filter((field) => field !== false);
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
  const findings = findingsIn(name, results, await wrongArguments(services, name));
  const fields = fieldsFor(name, current, findings);
  const lookAlikes = await lookAlikesOf(
    stageFor(services, state.setting),
    name,
    results.filter(({ skill }) => skill === name),
  );
  // What the wording should be made of comes last, where a small model looks.
  const prompt = [
    portrait(reword(stable.definition, published, current), lookAlikes),
    section("These descriptions were tried, and were no better:", failed),
    section("It was wrongly used for these requests:", findings.taken),
    section("Its arguments were wrong in these ways:", findings.wrongArguments),
    section(`Users sent these requests, and ${name} was rightly used:`, findings.found),
    section(`Users sent these requests, which need ${name}, and it was not used:`, findings.missed),
    fields.map(({ task }) => task).join("\n"),
  ];
  const written = await askWriter(
    writer,
    {
      name: "submit_wording",
      system:
        "You write the descriptions of an AI assistant's tools, so that it picks the right tool and fills it in correctly. Keep to the language of the description. Copy no user's request.",
      prompt: prompt.filter(Boolean).join("\n\n"),
      form: {
        type: "object",
        properties: Object.fromEntries(fields.map((field) => [field.name, field.schema])),
        required: fields.map((field) => field.name),
      },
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
    examples: union(current.examples, own(written.requests, CHARACTERS.line).slice(0, ADDED.examples)),
    parameters: mapValues(
      current.parameters,
      (words, parameter) => own(described[parameter], CHARACTERS.line)[0] ?? words,
    ),
  };
}
