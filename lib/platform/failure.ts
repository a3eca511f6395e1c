import { type Code, CodedError, type Given, type Message } from "./message";
import type { FieldProblem } from "./refusal";

export const ERROR_KINDS = [
  "invalid_arguments",
  "business",
  "upstream",
  "timeout",
  "cancelled",
  "denied",
  "needs_authorization",
  "unmet_dependency",
  "limit",
  "not_found",
  "internal",
] as const;

export type ErrorKind = (typeof ERROR_KINDS)[number];

/** A refusal is an answer, not a fault to work around. */
export function isRefusalKind(kind: ErrorKind): boolean {
  return (
    kind === "business" || kind === "denied" || kind === "needs_authorization" || kind === "invalid_arguments"
  );
}

export type FailureExtras = {
  fields?: FieldProblem[];
  /** For operators only: a stack, or the start of an upstream's answer. */
  detail?: string;
  /** Trying again might work. It also counts against the connection's circuit breaker. */
  transient?: boolean;
  /** The other side asked for this long a wait before another try. */
  retryAfterMs?: number;
  /** If it was a write, it is certain not to have been made. By default, only a refusal is. */
  unchanged?: boolean;
  /** The error status that a service answered with. */
  httpStatus?: number;
  /** With `needs_authorization`: those that the user must sign in to. */
  connections?: string[];
};

/** Ends a step or a skill's code. The call pipeline turns it into the call's result. */
export class Failure<C extends Code = never> extends CodedError {
  /** Next loads its own copy of this module, so the class alone cannot tell. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && "isFailure" in value;
  }

  readonly isFailure = true;
  readonly kind: ErrorKind;
  readonly fields: FieldProblem[] | undefined;
  readonly detail: string | undefined;
  readonly transient: boolean;
  readonly retryAfterMs: number | undefined;
  readonly unchanged: boolean;
  readonly httpStatus: number | undefined;
  readonly connections: string[] | undefined;

  constructor(kind: ErrorKind, what: C | Message, ...[values]: Given<C, FailureExtras>) {
    super(what as Message, values);
    const extras: FailureExtras = values ?? {};
    this.kind = kind;
    this.fields = extras.fields;
    this.detail = extras.detail;
    this.transient = extras.transient ?? false;
    this.retryAfterMs = extras.retryAfterMs;
    this.httpStatus = extras.httpStatus;
    this.connections = extras.connections;
    this.unchanged = extras.unchanged ?? isRefusalKind(kind);
  }

  with(extras: FailureExtras, message = this.message): Failure {
    return new Failure(this.kind, { code: this.code, message }, { ...this, ...extras });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure("internal", "server.unexpected", {
    text: messageOf(error),
    detail: error instanceof Error ? error.stack : undefined,
  });
}
