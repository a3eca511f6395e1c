import type { z } from "zod";
import { noSuchField, unknownFields } from "./unknown-fields";

/** `path` is dotted, as in `steps.0.connection`. An empty path means the input as a whole. */
export type FieldProblem = { path: string; message: string };

export type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 412 | 413 | 422 | 429 | 502 | 503;

const REFUSAL_CODE = "SKILLYARD_REFUSAL";

/** A request that was turned away. The message is for the person or program that sent it. */
export class Refusal extends Error {
  readonly code = REFUSAL_CODE;
  readonly status: RefusalStatus;
  readonly errors: FieldProblem[];
  readonly retryAfterSeconds: number | undefined;
  /** For a stale edit: what is stored now. */
  readonly current: Record<string, unknown> | undefined;

  constructor(
    status: RefusalStatus,
    message: string,
    extra: { errors?: FieldProblem[]; retryAfterSeconds?: number; current?: Record<string, unknown> } = {},
  ) {
    super(message);
    this.status = status;
    this.errors = extra.errors ?? [];
    this.retryAfterSeconds = extra.retryAfterSeconds;
    this.current = extra.current;
  }
}

/** Next loads its own copy of this module, so `instanceof` cannot be trusted. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && "code" in error && error.code === REFUSAL_CODE;
}

export function describeProblems(problems: FieldProblem[]): string {
  const shown = problems.slice(0, 5).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const more = problems.length - shown.length;
  return shown.join(" ") + (more > 0 ? ` And ${more} more.` : "");
}

export function invalidInput(errors: FieldProblem[]): Refusal {
  return new Refusal(422, describeProblems(errors), { errors });
}

function problemsOf(issue: z.core.$ZodIssue, knownBeside: (path: string) => string[]): FieldProblem[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => {
      const path = [...issue.path, key].join(".");
      return { path, message: noSuchField(key, knownBeside(path)) };
    });
  }
  const message = issue.code === "invalid_key" ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return [{ path: issue.path.join("."), message: message.endsWith(".") ? message : `${message}.` }];
}

export type Checked<Value> = { ok: true; value: Value } | { ok: false; problems: FieldProblem[] };

const wording: z.core.ParseContext<z.core.$ZodIssue> & { async: false } = {
  // Zod spreads this and sets `async`, which is many times slower when the key is new.
  async: false,
  error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "Required." : undefined),
};

export function checkInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): Checked<z.output<Schema>> {
  const result = schema.safeParse(input, wording);
  if (result.success) return { ok: true, value: result.data };
  let known: Map<string, string[]> | undefined;
  const knownBeside = (path: string): string[] => {
    known ??= new Map(unknownFields(schema, input).map((field) => [field.path.join("."), field.known]));
    return known.get(path) ?? [];
  };
  return { ok: false, problems: result.error.issues.flatMap((issue) => problemsOf(issue, knownBeside)) };
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const checked = checkInput(schema, input);
  if (!checked.ok) throw invalidInput(checked.problems);
  return checked.value;
}

export function databaseAway(isDiskFull = false): Refusal {
  const message = isDiskFull
    ? "The disk of Skillyard's database is full or read-only. Service resumes by itself once it has room."
    : "Skillyard cannot reach its database. Try again shortly.";
  return new Refusal(503, message, { retryAfterSeconds: 1 });
}
