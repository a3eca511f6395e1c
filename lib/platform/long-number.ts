// A registered symbol, since Next may load this module more than once.
const LONG: unique symbol = Symbol.for("skillyard.long-number");

/** A JSON number that a double would round, such as a 64-bit id. It is a leaf of `Json`, like any number. */
export class LongNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  get [LONG](): true {
    return true;
  }

  get isWhole(): boolean {
    return isWhole(this.digits);
  }

  toString(): string {
    return this.digits;
  }

  /** Whatever writes it without `writeJson` still keeps every digit. */
  toJSON(): number | string {
    return String(Number(this.digits)) === this.digits ? Number(this.digits) : this.digits;
  }
}

export function isLongNumber(value: unknown): value is LongNumber {
  return typeof value === "object" && value !== null && LONG in value;
}

export function isNumber(value: unknown): value is number | LongNumber {
  return typeof value === "number" || isLongNumber(value);
}

function isWhole(text: string): boolean {
  return /^-?\d+$/.test(text);
}

function significantDigits(text: string): string {
  const digits = text.replace(/e.*|\D/gi, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end -= 1;
  return digits.slice(0, end).replace(/^0+/, "");
}

/** The number that a JSON literal spells. Past 2^53 every whole one is long, so that all ids of a size behave alike. */
export function readNumber(literal: string): number | LongNumber {
  const number = Number(literal);
  const bare = literal.replace(/^(-?\d+)\.0+$/, "$1");
  if (isWhole(bare)) return Number.isSafeInteger(number) ? number : new LongNumber(bare);
  const isKept = Number.isFinite(number) && significantDigits(literal) === significantDigits(String(number));
  return isKept ? number : new LongNumber(literal);
}
