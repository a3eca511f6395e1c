import { isDeepStrictEqual } from "node:util";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { checkInput, describeProblems } from "@/lib/platform/refusal";
import { exampleSchema } from "@/lib/skills/document";
import type { Gathered } from "./gather-fields";
import { parseJson } from "./parse-json";
import { parseYaml } from "./parse-yaml";
import type { FileContent } from "./read-contents";
import { Unreadable, type Warn } from "./unreadable";

export const EXAMPLE_FILE = /^examples\/.*\.(json|ya?ml)$/i;

export const MAX_EXAMPLES = 20;

function asExample(call: JsonObject, path: string): Json {
  const { input, error } = call;
  const checked = checkInput(exampleSchema, {
    request: call.request ?? call.query ?? undefined,
    input,
    output: call.output ?? call.expected_output ?? undefined,
    error: typeof error === "string" ? { message: error } : (error ?? undefined),
    note: call.note ?? call.description ?? call.name ?? undefined,
  });
  if (!checked.ok)
    throw new Unreadable("input.problems", { problems: `${path}: ${describeProblems(checked.problems)}` });
  return JSON.parse(JSON.stringify(checked.value)) as Json;
}

function examplesIn(path: string, text: string, warn: Warn): Json[] {
  try {
    const data = /\.json$/i.test(path) ? parseJson(text, path) : parseYaml(text, { file: path }, warn);
    const calls = [data].flat().filter((item): item is JsonObject => isJsonObject(item) && "input" in item);
    return calls.slice(0, MAX_EXAMPLES + 1).map((call) => asExample(call, path));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    warn(inWords("file.example_kept", { reason: error }));
    return [];
  }
}

/** A JSON or YAML file in `examples/` adds each call that it holds: an object with an `input`. */
export function readExamples({ fields, metadata, warn }: Gathered, files: Map<string, FileContent>): void {
  const given = fields.get("examples") ?? [];
  if (!Array.isArray(given)) return;
  let examples: Json[] = given.map((example) =>
    typeof example === "string" ? { request: example } : example,
  );
  const isMisfit = (example: Json): boolean => isJsonObject(example) && typeof example.input === "string";
  const misfits = examples.filter(isMisfit);
  if (misfits.length > 0) {
    metadata.set("examples", misfits);
    warn("Examples whose input is text, and not an object, are only kept as metadata.");
    examples = examples.filter((example) => !isMisfit(example));
  }
  for (const [path, text] of files) {
    if (typeof text !== "string" || !EXAMPLE_FILE.test(path)) continue;
    for (const example of examplesIn(path, text, warn)) {
      if (!examples.some((known) => isDeepStrictEqual(known, example))) examples.push(example);
    }
    if (examples.length <= MAX_EXAMPLES) continue;
    warn(`Only the first ${MAX_EXAMPLES} examples are shown to the model. The rest are kept as files.`);
    examples.length = Math.max(MAX_EXAMPLES, given.length);
    break;
  }
  fields.set("examples", examples);
}
