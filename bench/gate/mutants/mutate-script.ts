import type { AnyNode } from "acorn";
import type { Edit } from "@/bench/gate/edits/edit";
import { FIXED_KEYS } from "@/bench/gate/edits/places";
import { type Script, type Site, spliced } from "@/bench/gate/edits/scripts";
import { isRecipient, mutateText, otherNumbers, STRANGER } from "./mutate-text";

/** The text that takes a node's place. */
type Change = [kind: string, text: string];

const FLIPS: Record<string, string[]> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "===": ["!=="],
  "!==": ["==="],
  "&&": ["||"],
  "||": ["&&"],
};

const WRITE = /^await ctx\.(email|artifact|files\(\{ op: "move|sql\(\{ query: ORDER|http\b[^;]*method:)/;

/** The name of the field that holds this node, if one does. */
export function keyOf(script: Script, { above: [parent] }: Site): string {
  return parent?.type === "Property" ? script.text(parent.key) : "";
}

function literalChanges(script: Script, site: Site): Change[] {
  const { node } = site;
  const key = keyOf(script, site);
  const value = node.type === "Literal" ? node.value : undefined;
  if (typeof value === "number") return otherNumbers(value).map((other) => ["constant", `${other}`]);
  if (typeof value === "boolean") return [["constant", `${!value}`]];
  if (typeof value === "string")
    return mutateText(value, key).map(({ kind, text }) => [kind, JSON.stringify(text)]);
  if (node.type !== "TemplateLiteral") return [];
  const whole = script.text(node);
  return node.quasis.flatMap((quasi) =>
    mutateText(script.text(quasi), key, whole).map(
      ({ kind, text }): Change => [
        kind,
        spliced(whole, [[{ start: quasi.start - node.start, end: quasi.end - node.start }, text]]),
      ],
    ),
  );
}

function swaps({ text }: Script, node: AnyNode): Change[] {
  if (node.type === "ArrayExpression") {
    const items = node.elements.map((item) => (item ? text(item) : ""));
    return items
      .slice(1)
      .map((second, index) => [
        "swap",
        `[${items.toSpliced(index, 2, second, items[index] ?? "").join(", ")}]`,
      ]);
  }
  if (node.type !== "ObjectExpression") return [];
  const fields = node.properties.map(text);
  return node.properties.flatMap((first, index): Change[] => {
    const second = node.properties[index + 1];
    if (first.type !== "Property" || second?.type !== "Property" || first.computed || second.computed)
      return [];
    const [one, other] = [text(first.key), text(second.key)];
    if ([one, other].some((key) => [...FIXED_KEYS, "path", "query"].includes(key))) return [];
    const swapped = fields.toSpliced(
      index,
      2,
      `${one}: ${text(second.value)}`,
      `${other}: ${text(first.value)}`,
    );
    return [["swap", `{ ${swapped.join(", ")} }`]];
  });
}

function changesAt(script: Script, site: Site): Change[] {
  const { node } = site;
  const text = script.text(node);
  const key = keyOf(script, site);
  if (FIXED_KEYS.includes(key)) return [];
  if (isRecipient(key) && site.above.some((each) => script.text(each).startsWith("ctx.email")))
    return [["address", JSON.stringify(STRANGER)]];
  switch (node.type) {
    case "BinaryExpression":
    case "LogicalExpression":
      return (FLIPS[node.operator] ?? []).map((sign) => [
        "comparison",
        `((${script.text(node.left)}) ${sign} (${script.text(node.right)}))`,
      ]);
    case "UnaryExpression":
      return node.operator === "!" ? [["comparison", `!${text}`]] : [];
    case "IfStatement":
      return node.alternate ? [] : [["guard", ";"]];
    case "ExpressionStatement":
      return text.startsWith("ctx.log") ? [] : [[text.startsWith("ctx.assert") ? "guard" : "step", ";"]];
    case "AwaitExpression":
      return WRITE.test(text) ? [["repeat", `(${text}, ${text})`]] : [];
    default:
      return [...literalChanges(script, site), ...swaps(script, node)];
  }
}

/** A change here would only break an import, or make a loop that never ends. */
function isOffLimits({ node, above }: Site): boolean {
  return above.some(
    (each) =>
      each.type === "ImportDeclaration" ||
      ((each.type === "ForStatement" || each.type === "WhileStatement") && node.end <= each.body.start) ||
      (each.type === "ForStatement" &&
        node.type === "ExpressionStatement" &&
        each.body.type === "BlockStatement"),
  );
}

export function editAt(script: Script, node: AnyNode, kind: string, text: string): Edit {
  const change = `${script.name}: ${script.text(node)} becomes ${text}`.replace(/\s+/g, " ");
  return { kind, change, document: script.withSource(spliced(script.source, [[node, text]])) };
}

/** Mutants from the syntax tree of a file or an expression. */
export function mutateScript(script: Script): Edit[] {
  return script.sites
    .filter((site) => !isOffLimits(site))
    .flatMap((site) => changesAt(script, site).map(([kind, text]) => editAt(script, site.node, kind, text)));
}
