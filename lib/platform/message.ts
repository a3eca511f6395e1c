import type { GetICUArgs } from "@schummar/icu-type-parser";
import { mapValues, memoize } from "es-toolkit";
import { IntlMessageFormat } from "intl-messageformat";
import type { Json } from "./json";
import { MESSAGES } from "./messages/catalogue";

export type Code = keyof typeof MESSAGES;

/** It keeps no parameters: they may hold secrets, and only finished words are scrubbed. */
export type Message = { code: Code; message: string };

type Value = Json | undefined | Message | readonly Value[];

type NamesIn<Args> = Args extends unknown ? keyof Args & string : never;

type ParamsIn<Text extends string> = {
  [Name in NamesIn<
    GetICUArgs<Text, { ICUArgument: Value }>
  >]: Text extends `${string}{${Name}, select, true ${string}`
    ? boolean
    : Text extends `${string}{${Name}, ${"plural" | "number"}${string}`
      ? number
      : Value;
};

type ParamsOf<C> = [C] extends [never]
  ? unknown
  : [C] extends [Code]
    ? ParamsIn<(typeof MESSAGES)[C]>
    : unknown;

/** What follows a code: its parameters, in one object with any `Extras`. */
export type Given<C extends Code, Extras = unknown> = Code extends C
  ? [values?: Extras]
  : [keyof ParamsOf<C>] extends [never]
    ? [values?: Extras]
    : [values: ParamsOf<C> & Extras];

const formatOf = memoize(
  (code: Code) => new IntlMessageFormat(MESSAGES[code], "en", {}, { ignoreTag: true }),
);

function plain(value: Value): string | number {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (typeof value === "object" && value !== null && "message" in value) return String(value.message);
  return typeof value === "number" ? value : String(value);
}

function resolve(what: Code | Message, values: unknown = {}): Message {
  if (typeof what !== "string") return { code: what.code, message: what.message };
  return {
    code: what,
    message: formatOf(what).format(mapValues(values as Record<string, Value>, plain)) as string,
  };
}

export function say<C extends Code = never>(what: C | Message, ...[values]: Given<C>): Message {
  return resolve(what, values);
}

export function sayAt<C extends Code = never>(
  path: string,
  what: C | Message,
  ...[values]: Given<C>
): Message & { path: string } {
  return { path, ...resolve(what, values) };
}

/** For a field that holds only words. */
export function inWords<C extends Code>(code: C, ...[values]: Given<C>): string {
  return resolve(code, values).message;
}

/** The error of a Zod check. Its issue takes the code along as `said`. */
export function rule<C extends Code>(code: C, ...[values]: Given<C>): { error: (issue: object) => Message } {
  return { error: (issue) => Object.assign(issue, { said: resolve(code, values) }).said };
}

export class CodedError<C extends Code = never> extends Error implements Message {
  readonly code: Code;

  constructor(what: C | Message, ...[values]: Given<C>) {
    const { code, message } = resolve(what, values);
    super(message);
    this.code = code;
  }
}
