import type { CallDetail, Trace, TracedError } from "@/lib/calls/call";
import { isShortened } from "@/lib/calls/log-marks";
import type { ErrorKind } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { MASK } from "@/lib/platform/scrub";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { declaredBy, flatten, subschemasOf } from "@/lib/skills/schemas/schema";
import { hasSensitiveField, holdsSensitive } from "@/lib/skills/schemas/sensitive";
import { keepOnly, repeatsNoneOf, sortValue } from "./safe-value";

type Schemas = { input_schema: JsonObject; output_schema?: JsonObject };

/** What a call could get at. */
export type Reach = {
  own: Schemas;
  /** The skills that it can call, its successors included. */
  nested: Schemas[];
  /** It read what a private call had remembered or filed. */
  readPrivate?: boolean;
  /** Its input is a user's words, or is meant for a skill that is not known. */
  takesAnything?: boolean;
};

/** What is known to be safe in a private call, beside the outline of its steps. */
export type SafeParts = { input: Json; output?: Json; error?: TracedError; repairs: Trace["repairs"] };

/** Before any step has run, only Skillyard's own gates fail in these ways, and they quote no value. */
const GATE_KINDS: ErrorKind[] = ["denied", "limit", "unmet_dependency"];

/** Cuts a path at the first name that the schema's author did not write. */
export function pathCutter(schema: JsonObject): (path: string) => string {
  const names = new Set(declaredBy(flatten([normalizeSchema(schema)], subschemasOf)));
  return (path) => {
    const parts = path.split(".");
    const foreign = parts.findIndex((part) => !names.has(part) && !/^\d{0,2}$/.test(part));
    return foreign < 0 ? path : [...parts.slice(0, foreign), MASK].join(".");
  };
}

export function safeFields(schema: JsonObject, fields: FieldProblem[]): FieldProblem[] {
  const cut = pathCutter(schema);
  return fields.map(({ path, code, message, general = message }) => ({
    path: cut(path),
    code,
    message: general,
  }));
}

function safeError({ error, steps }: Trace, schema: JsonObject): SafeParts["error"] {
  if (!error) return undefined;
  const { kind, code, message, fields } = error;
  if (error.connections) return { kind, code, message, connections: error.connections };
  if (steps.length === 0 && GATE_KINDS.includes(kind)) return { kind, code, message };
  if (steps.length > 0 || !fields) return { kind, code, message: MASK };
  return { kind, code, message: inWords("call.bad_arguments"), fields: safeFields(schema, fields) };
}

/** A conversation that has stopped a skill says so, whether or not the arguments fit. */
function mayBeRefused({ error, steps }: Trace): boolean {
  return error?.kind === "invalid_arguments" || (error?.kind === "limit" && steps.length === 0);
}

/** Its fields are ours, and not those that the schema has under the same names. */

/** A value is safe only where the skill's author has seen its field and left it unmarked, and no marked value can flow to it. */
export function safePartsOf(
  detail: CallDetail,
  { own, nested, readPrivate, takesAnything }: Reach,
): SafeParts {
  const input = sortValue(own.input_schema, detail.input);
  const output = detail.output === undefined ? undefined : sortValue(own.output_schema, detail.output);
  const isUnrepeated = repeatsNoneOf([...input.marked, ...(output?.marked ?? [])]);
  const hidesInput =
    takesAnything ||
    mayBeRefused(detail.trace) ||
    nested.some(({ input_schema }) => holdsSensitive(input_schema));
  const hidesOutput =
    readPrivate ||
    isShortened(detail.output) ||
    holdsSensitive(own.input_schema) ||
    nested.some(hasSensitiveField);
  const cut = pathCutter(own.input_schema);
  return {
    input: keepOnly(input.safe, (part) => !hidesInput && isUnrepeated(part)),
    output: output && keepOnly(output.safe, (part) => !hidesOutput && isUnrepeated(part)),
    error: safeError(detail.trace, own.input_schema),
    repairs: detail.trace.repairs.map(({ path, reason }) => ({ path: cut(path), reason })),
  };
}
