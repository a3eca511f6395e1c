import type { AnyNode } from "acorn";
import { transformSync } from "esbuild";
import { hasContext, isSql, type Script, type Splice, spliced } from "@/bench/gate/edits/scripts";

/** Gives the new source, which is the old one where the rewrite does not apply. */
type Rewrite = (script: Script) => string;

const MIRRORED: Record<string, string> = { "<": ">", ">": "<", "<=": ">=", ">=": "<=", "*": "*" };

function everywhere(script: Script, change: (node: AnyNode) => string | undefined): string {
  const splices = script.sites.flatMap(({ node }): Splice[] => {
    const text = change(node);
    return text === undefined ? [] : [[node, text]];
  });
  return spliced(script.source, splices);
}

export const equivalentExpressions: Rewrite = (script) =>
  everywhere(script, (node) => {
    const { text } = script;
    if (node.type === "ConditionalExpression")
      return `(!(${text(node.test)}) ? ${text(node.alternate)} : ${text(node.consequent)})`;
    if (node.type !== "BinaryExpression") return undefined;
    const [left, right] = [text(node.left), text(node.right)];
    if (node.operator === "===") return `!(${left} !== ${right})`;
    return node.operator in MIRRORED ? `((${right}) ${MIRRORED[node.operator]} (${left}))` : undefined;
  });

export const joinedStrings: Rewrite = (script) =>
  everywhere(script, (node) => {
    if (node.type !== "TemplateLiteral" || node.expressions.length === 0) return undefined;
    const values = node.expressions.map((each) => `, String(${script.text(each)})`);
    return `[${node.quasis.map(({ value }, index) => JSON.stringify(value.cooked) + (values[index] ?? "")).join(", ")}].join("")`;
  });

export const reorderedFields: Rewrite = (script) =>
  everywhere(script, (node) => {
    if (node.type !== "ObjectExpression" || node.properties.length < 2) return undefined;
    // A later field overrides a spread one, so these stay as they are.
    if (node.properties.some(({ type }) => type === "SpreadElement")) return undefined;
    return `{ ${node.properties.map(script.text).reverse().join(", ")} }`;
  });

export const extractedHelper: Rewrite = (script) => {
  const helpers: string[] = [];
  const source = everywhere(script, (node) => {
    if (node.type !== "BinaryExpression" || !"+-*/".includes(node.operator)) return undefined;
    helpers.push(
      `function combine${helpers.length + 1}(left, right) { return left ${node.operator} right; }`,
    );
    return `combine${helpers.length}(${script.text(node.left)}, ${script.text(node.right)})`;
  });
  return [source, ...helpers].join("\n");
};

/** esbuild inlines constants and single uses, merges statements and turns branches into expressions. */
export const inlined: Rewrite = ({ source }) =>
  transformSync(source, { format: "esm", minifySyntax: true }).code;

export const renamedVariables: Rewrite = ({ source }) =>
  transformSync(source, { format: "esm", minifyIdentifiers: true }).code;

export const reformatted: Rewrite = ({ source }) =>
  transformSync(source, { minifyWhitespace: true, lineLimit: 60 }).code;

/** Puts a statement at the start of each function that has `ctx`. */
export function openingWith(statement: string): Rewrite {
  return (script) =>
    everywhere(script, (node) =>
      node.type === "BlockStatement" &&
      script.sites.some((site) => site.node === node && site.above[0] && hasContext(script, site.above[0]))
        ? `{ ${statement}${script.text(node).slice(1)}`
        : undefined,
    );
}

/** Applies `change` to each statement that is written as a literal. */
export function sqlInCode(change: (statement: string) => string): Rewrite {
  return (script) =>
    everywhere(script, (node) => {
      const isWhole = node.type === "TemplateLiteral" && node.expressions.length === 0;
      const value = isWhole ? node.quasis[0]?.value.cooked : node.type === "Literal" && node.value;
      return typeof value === "string" && isSql(value) && change(value) !== value
        ? JSON.stringify(change(value))
        : undefined;
    });
}
