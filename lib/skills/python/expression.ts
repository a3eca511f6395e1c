import type { parser } from "@lezer/python";
import { quotesOf, unescaped } from "./string-literal";

export type SyntaxNode = ReturnType<typeof parser.parse>["topNode"];

/** The text that a tree's offsets are in. */
export type Source = { text: string; lineAt: (offset: number) => number };

/** An argument's `name` is `*` or `**` where it is unpacked. */
export type Argument = { name?: string; value: Expression };

export type Call = { kind: "call"; line: number; callee: Expression; args: Argument[] };

/** As much of an expression as constants and type hints need. */
export type Expression =
  | Call
  | ({ line: number } & (
      | { kind: "value"; value: string | number | boolean | null }
      | { kind: "name"; name: string }
      | { kind: "member"; of: Expression; name: string }
      | { kind: "index"; of: Expression; items: Expression[] }
      | { kind: "list"; items: Argument[] }
      | { kind: "dict"; entries: { key?: Expression; value: Expression }[] }
      | { kind: "text"; parts: Expression[] }
      | { kind: "operation"; operator: string; left: Expression; right: Expression }
      | { kind: "ellipsis" | "lambda" | "other" }
    ));

/** Deeper ones are not read, which keeps the stack safe. */
const MAX_DEPTH = 200;

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (child.name !== "Comment") children.push(child);
  return children;
}

export function textAt({ text }: Source, node: SyntaxNode | null | undefined): string {
  return node ? text.slice(node.from, node.to) : "";
}

/** What stands between a node's brackets, cut at its commas. */
export function itemsOf(node: SyntaxNode | null | undefined): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node).slice(1, -1)) {
    if (child.name === ",") items.push([]);
    else items.at(-1)?.push(child);
  }
  return items.filter((item) => item.length > 0);
}

export function readArguments(source: Source, list: SyntaxNode | null | undefined, depth = 0): Argument[] {
  return itemsOf(list).map((item) => {
    const name = item.length > 1 ? textAt(source, item[0]) : undefined;
    const isPlain = !name || item.length === 2 || item[1]?.name === "AssignOp";
    const value = readExpression(source, item.at(-1) as SyntaxNode, depth + 1);
    return isPlain ? { name, value } : { value: { kind: "other", line: value.line } };
  });
}

function readString(source: Source, node: SyntaxNode, line: number, depth: number): Expression {
  const { prefix, opening, closing } = quotesOf(textAt(source, node));
  const between = (from: number, to: number): Expression => ({
    kind: "value",
    line,
    value: unescaped(source.text.slice(from, to), prefix),
  });
  const parts: Expression[] = [];
  let from = node.from + opening;
  for (const replacement of node.getChildren("FormatReplacement")) {
    const [, inner, ...rest] = childrenOf(replacement);
    parts.push(
      between(from, replacement.from),
      inner && rest.length === 1 ? readExpression(source, inner, depth + 1) : { kind: "other", line },
    );
    from = replacement.to;
  }
  const last = between(from, node.to - closing);
  return parts.length === 0 ? last : { kind: "text", line, parts: [...parts, last] };
}

export function readExpression(source: Source, node: SyntaxNode, depth = 0): Expression {
  const line = source.lineAt(node.from);
  const other: Expression = { kind: "other", line };
  const read = (child: SyntaxNode | undefined): Expression =>
    child ? readExpression(source, child, depth + 1) : other;
  if (depth > MAX_DEPTH) return other;
  const children = childrenOf(node);
  const [first, second, third] = children;
  if (children.some(({ type }) => type.isError)) return other;
  switch (node.name) {
    case "None":
      return { kind: "value", line, value: null };
    case "Boolean":
      return { kind: "value", line, value: textAt(source, node) === "True" };
    case "Number":
    case "UnaryExpression": {
      const digits = textAt(source, node).replace(/[_\s]/g, "");
      const value = Number(digits);
      const isExact = /^[-+]?\d+$/.test(digits) ? Number.isSafeInteger(value) : Number.isFinite(value);
      return isExact && (second ?? node).name === "Number" ? { kind: "value", line, value } : other;
    }
    case "String":
    case "FormatString":
      return readString(source, node, line, depth);
    case "ContinuedString":
      return { kind: "text", line, parts: children.map(read) };
    case "VariableName":
      return { kind: "name", line, name: textAt(source, node) };
    case "MemberExpression":
      return second?.name === "Subscript"
        ? {
            kind: "index",
            line,
            of: read(first),
            items: readArguments(source, second, depth).map(({ value }) => value),
          }
        : { kind: "member", line, of: read(first), name: textAt(source, third) };
    case "ParenthesizedExpression":
      return children.length === 3 ? read(second) : other;
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return { kind: "list", line, items: readArguments(source, node, depth) };
    case "DictionaryExpression": {
      const entries = itemsOf(node).map((item) => ({
        key: item[0]?.name === "**" ? undefined : read(item[0]),
        value: read(item.at(-1)),
      }));
      return { kind: "dict", line, entries };
    }
    case "CallExpression":
      return { kind: "call", line, callee: read(first), args: readArguments(source, second, depth) };
    case "BinaryExpression":
      return {
        kind: "operation",
        line,
        operator: textAt(source, second),
        left: read(first),
        right: read(children.at(-1)),
      };
    case "Ellipsis":
      return { kind: "ellipsis", line };
    case "LambdaExpression":
      return { kind: "lambda", line };
    default:
      return other;
  }
}

/** `c` for `a.b.c`, and for `c`. */
export function lastName(expression: Expression | undefined): string {
  return expression?.kind === "name" || expression?.kind === "member" ? expression.name : "";
}

/** The argument of that name, or at that position. */
export function argumentOf({ args }: Call, name: string, position = -1): Expression | undefined {
  return (args.find((each) => each.name === name) ?? args.filter((each) => !each.name)[position])?.value;
}

/** The text that an expression plainly begins with. */
export function beginningOf(expression: Expression | undefined): string {
  if (expression?.kind === "text") return beginningOf(expression.parts[0]);
  if (expression?.kind === "operation") return beginningOf(expression.left).replace(/%.*/s, "");
  return expression?.kind === "value" && typeof expression.value === "string" ? expression.value : "";
}
