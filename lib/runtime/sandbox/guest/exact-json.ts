import type { ExactJson, Native } from "./bridge";

/** Lets long numbers cross as text that starts with `mark`, and teaches `JSON` to read and write them. */
export function exactJson(native: Native, mark: string): ExactJson {
  const { parse, stringify: plainStringify } = JSON;
  let writing = 0;

  function stringify(value: unknown, replacer?: unknown, space?: string | number): string {
    writing += 1;
    try {
      return plainStringify(value, replacer as never, space);
    } finally {
      writing -= 1;
    }
  }

  /** Computes like any number, and keeps its digits until then. */
  class LongFraction extends Number {
    readonly digits: string;

    constructor(digits: string) {
      super(digits);
      this.digits = digits;
    }

    [Symbol.toPrimitive](hint: string): string | number {
      return hint === "string" ? this.digits : this.valueOf();
    }

    override toString(radix?: number): string {
      return radix === undefined ? this.digits : super.toString(radix);
    }
  }

  const isLong = (value: unknown): boolean => typeof value === "bigint" || value instanceof LongFraction;
  const marked = (value: unknown): unknown => (isLong(value) ? mark + String(value) : value);
  /** Other serialisers call it too, and would leave the mark in their text. */
  function toJSON(this: bigint | LongFraction): string {
    return (writing > 0 ? mark : "") + this.toString();
  }
  for (const { prototype } of [BigInt, LongFraction])
    Object.defineProperty(prototype, "toJSON", { value: toJSON, writable: true, configurable: true });

  JSON.stringify = (value: unknown, replacer?: unknown, space?: string | number): string => {
    function replace(this: Record<string, unknown>, key: string, item: unknown): unknown {
      const given = isLong(this[key]) ? this[key] : item;
      return marked((replacer as typeof replace).call(this, key, given));
    }
    const text = stringify(value, typeof replacer === "function" ? replace : replacer, space);
    return text?.includes(mark) ? text.replace(new RegExp(`"${mark}([^"]*)"`, "g"), "$1") : text;
  };

  function revive(_key: string, value: unknown): unknown {
    if (typeof value !== "string" || !value.startsWith(mark)) return value;
    const digits = value.slice(mark.length);
    return /^-?\d+$/.test(digits) ? BigInt(digits) : new LongFraction(digits);
  }

  JSON.parse = (given: unknown, reviver?: unknown): unknown => {
    const text = `${given}`;
    const exact = /[\d.]{16}|\d[eE][+-]?\d{3}/.test(text) && native<string | null>("markNumbers", text, mark);
    if (!exact) return parse(text, reviver as never);
    return parse(exact, function (this: unknown, key, value) {
      const revived = revive(key, value);
      return typeof reviver === "function" ? reviver.call(this, key, revived) : revived;
    });
  };

  return { stringify, parse: (text) => parse(text, text.includes(mark) ? revive : undefined) };
}
