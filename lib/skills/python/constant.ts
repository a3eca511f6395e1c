import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { dedent } from "./docstring";
import { type Argument, type Call, type Expression, lastName } from "./expression";
import { outsideName, resolve, type Scope } from "./project";

/** Thrown where only running the code could tell a value. */
export class NotConstant extends Error {
  readonly path: string;
  readonly line: number;

  constructor({ path }: Scope, { line }: Expression) {
    super(`${path}:${line}`);
    this.path = path;
    this.line = line;
  }
}

/** Gives a value to what is no constant, such as a type among a decorator's `parameters`. */
export type Otherwise = (scope: Scope, expression: Expression) => Json | undefined;

/** Constants that repeat each other could otherwise grow without bound. */
const MAX_STEPS = 20_000;
const MAX_DEPTH = 250;
const MAX_LENGTH = 1_000_000;

function operate(operator: string, left: Json, right: Json): Json | undefined {
  if (typeof left === "number" && typeof right === "number") {
    const value = {
      "+": left + right,
      "-": left - right,
      "*": left * right,
      "/": left / right,
      "**": left ** right,
    }[operator];
    return value !== undefined && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
  }
  if (operator === "|" && isJsonObject(left) && isJsonObject(right)) return { ...left, ...right };
  if (operator !== "+") return undefined;
  if (typeof left === "string" && typeof right === "string") return left + right;
  return Array.isArray(left) && Array.isArray(right) ? [...left, ...right] : undefined;
}

class Evaluation {
  readonly #otherwise: Otherwise | undefined;
  #steps = 0;
  #depth = 0;

  constructor(otherwise?: Otherwise) {
    this.#otherwise = otherwise;
  }

  of(scope: Scope, expression: Expression): Json {
    if (++this.#steps > MAX_STEPS || ++this.#depth > MAX_DEPTH) throw new NotConstant(scope, expression);
    const given = this.#otherwise?.(scope, expression);
    const value = given === undefined ? this.#plain(scope, expression) : given;
    if (typeof value === "string") this.#steps += (value.length * MAX_STEPS) / (10 * MAX_LENGTH);
    if (value === undefined) throw new NotConstant(scope, expression);
    this.#depth--;
    return value;
  }

  named(scope: Scope, args: Argument[]): JsonObject {
    return Object.fromEntries(
      args.flatMap(({ name, value }) =>
        name && name !== "**" ? [[name, this.of(scope, value)]] : this.#entries(scope, value),
      ),
    );
  }

  #entries(scope: Scope, expression: Expression): [string, Json][] {
    const value = this.of(scope, expression);
    if (!isJsonObject(value)) throw new NotConstant(scope, expression);
    return Object.entries(value);
  }

  #call(scope: Scope, { callee, args }: Call): Json | undefined {
    const name = outsideName(scope, callee);
    if (name === "dict") return this.named(scope, args);
    const [first, second] = args;
    if (callee.kind === "member" && !first && /^(strip|keys)$/.test(callee.name)) {
      const owner = this.of(scope, callee.of);
      return typeof owner === "string" ? owner.trim() : isJsonObject(owner) ? Object.keys(owner) : undefined;
    }
    if (!first || second || !/^(list|tuple|textwrap\.dedent|inspect\.cleandoc)$/.test(name)) return undefined;
    const value = this.of(scope, first.value);
    if (name.includes(".")) return typeof value === "string" ? dedent(value) : undefined;
    return isJsonObject(value) ? Object.keys(value) : Array.isArray(value) ? value : undefined;
  }

  #plain(scope: Scope, expression: Expression): Json | undefined {
    switch (expression.kind) {
      case "value":
        return expression.value;
      case "text": {
        const parts = expression.parts.map((part) => this.of(scope, part));
        return parts.every((part) => typeof part === "string" || Number.isInteger(part))
          ? parts.join("")
          : undefined;
      }
      case "list":
        return expression.items.flatMap(({ name, value }) =>
          name ? this.of(scope, value) : [this.of(scope, value)],
        );
      case "dict":
        return Object.fromEntries(
          expression.entries.flatMap(({ key, value }) =>
            key ? [[String(this.of(scope, key)), this.of(scope, value)]] : this.#entries(scope, value),
          ),
        );
      case "operation":
        return operate(
          expression.operator,
          this.of(scope, expression.left),
          this.of(scope, expression.right),
        );
      case "call":
        return this.#call(scope, expression);
      case "index": {
        const owner = this.of(scope, expression.of);
        const key = String(expression.items.map((item) => this.of(scope, item)));
        return isJsonObject(owner) && Object.hasOwn(owner, key) ? owner[key] : undefined;
      }
      default: {
        const found = resolve(scope, expression);
        if (found && "binding" in found && found.binding.kind === "variable") {
          const { initial, isUnsure } = found.binding;
          return initial && !isUnsure ? this.of(found.scope, initial) : undefined;
        }
        const isEnumValue =
          expression.kind === "member" && lastName(expression) === "value" && expression.of.kind === "member";
        return isEnumValue ? this.of(scope, expression.of) : undefined;
      }
    }
  }
}

/** The value of a literal, of a constant of the project, or of a simple sum of those. Throws `NotConstant`. */
export function constantOf(scope: Scope, expression: Expression, otherwise?: Otherwise): Json {
  return new Evaluation(otherwise).of(scope, expression);
}

/** Undefined where `constantOf` would throw. */
export function maybeConstant(scope: Scope, expression: Expression | undefined): Json | undefined {
  try {
    return expression && constantOf(scope, expression);
  } catch (error) {
    if (error instanceof NotConstant) return undefined;
    throw error;
  }
}
