import { fieldOf } from "@/components/schema-form/json-fields";
import { shapeOf } from "@/components/schema-form/shape";
import type { SampleValues } from "@/lib/calls/sample-values";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import type { SkillDocument, Step } from "@/lib/skills/document";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { type Schema, typeOf } from "@/lib/skills/schemas/schema";
import { findAction, isBuiltInAction } from "@/lib/skills/steps/actions";

const MAX_PATH_LENGTH = 8;
const MAX_PER_SOURCE = 150;
const KIND_NAMES: Record<string, string> = { string: "text", integer: "number", array: "list", any: "" };

/** A value that a template can read. With no sample, `about` names its kind. */
export type Choice = { path: string[]; sample?: string; about: string };
export type ChoiceGroup = { heading: string; choices: Choice[] };

/** Breadth first, so that a large value still shows all of its top. */
function walk<Node>(
  root: Node,
  path: string[],
  read: (node: Node) => Omit<Choice, "path"> & { parts: [string, Node][] },
): Choice[] {
  const choices: Choice[] = [];
  const queue: [string[], Node][] = [[path, root]];
  for (const [at, node] of queue) {
    const { parts, ...choice } = read(node);
    choices.push({ path: at, ...choice });
    if (at.length === MAX_PATH_LENGTH) continue;
    for (const [key, part] of parts.slice(0, MAX_PER_SOURCE - queue.length)) queue.push([[...at, key], part]);
  }
  return choices;
}

function show(value: Json | undefined): string | undefined {
  return value === undefined ? undefined : shorten(JSON.stringify(value), 80);
}

function partsOf(value: Json): [string, Json][] {
  if (Array.isArray(value)) return Object.entries(value.slice(0, 1));
  return isJsonObject(value) ? Object.entries(value) : [];
}

function fromSample(value: Json | undefined, path: string[], about: string): Choice[] {
  return value === undefined
    ? []
    : walk(value, path, (node) => ({ sample: show(node), about, parts: partsOf(node) }));
}

function fromOutline(value: Json | undefined, path: string[]): Choice[] {
  if (value === undefined) return [];
  return walk(value, path, (node) => ({
    about: KIND_NAMES[typeOf(node)] ?? typeOf(node),
    parts: partsOf(node),
  }));
}

function fromSchema(schema: Json | undefined, path: string[]): Choice[] {
  if (!isJsonObject(schema)) return [];
  return walk<Schema[]>([normalizeSchema(schema)], path, (schemas) => {
    const shape = shapeOf(schemas);
    const sample = show(
      shape.example ?? shape.default ?? (shape.kind === "choice" ? shape.members[0] : undefined),
    );
    const fields = shape.kind === "object" ? shape.fields : [];
    return {
      sample,
      about: sample ? "schema" : (KIND_NAMES[shape.kind] ?? shape.kind),
      parts: shape.kind === "list" ? [["0", shape.items]] : fields.map((field) => [field.key, field.schemas]),
    };
  });
}

/** The first source to know a path describes it. Each path comes right after its parent. */
function merged(choices: Choice[]): Choice[] {
  const byPath = new Map<string, Choice>();
  for (const choice of choices) {
    const key = choice.path.join("\0");
    if (!byPath.has(key)) byPath.set(key, choice);
  }
  return [...byPath].toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([, choice]) => choice);
}

function inputChoices({ input_schema, tests }: SkillDocument, samples: SampleValues | undefined): Choice[] {
  const declared = fromSchema(input_schema, ["input"]);
  const fields = new Set(declared.flatMap(({ path }) => path.slice(1, 2)));
  const seen = [
    ...fromSample(samples?.input, ["input"], "recent call"),
    ...tests.flatMap(({ input }) => fromSample(input, ["input"], "test")),
  ];
  // A call to an earlier version may have had fields that are gone.
  const current = seen.filter(({ path: [, field] }) => field && (fields.size === 0 || fields.has(field)));
  return merged([...current, ...declared]);
}

function stepChoices(step: Step, { tests }: SkillDocument, samples: SampleValues | undefined): Choice[] {
  const id = String(step.id);
  const path = ["steps", id];
  // A test answers the requests that code makes, which says nothing of what the code returns.
  const answered = isBuiltInAction(step.action) ? tests : [];
  return merged([
    ...fromSample(fieldOf(samples?.steps, id), path, "recent call"),
    ...answered.flatMap(({ responses }) => fromSample(fieldOf(responses, id), path, "test")),
    ...fromSchema(step.action === "llm" ? step.params.schema : undefined, path),
    ...(step.action === "template" ? fromSample(step.params.value, path, "template") : []),
    ...fromOutline(findAction(step.action)?.outline?.(step.params), path),
    { path, about: "output" },
  ]);
}

const CALLER: Choice[] = [
  { path: ["user", "id"], about: "text" },
  { path: ["user", "roles"], about: "list" },
  { path: ["agent", "name"], about: "text" },
  { path: ["conversation", "id"], about: "text" },
];

export function valueChoices(
  draft: SkillDocument,
  earlier: Step[],
  samples: SampleValues | undefined,
): ChoiceGroup[] {
  return [
    { heading: "Input", choices: inputChoices(draft, samples) },
    {
      heading: "Earlier steps",
      choices: earlier.toReversed().flatMap((step) => stepChoices(step, draft, samples)),
    },
    { heading: "Caller", choices: CALLER },
  ];
}
