import type { AnyNode, AssignmentProperty, MemberExpression, Program, Property } from "acorn";
import { full } from "acorn-walk";

/** What a module says about the files that it may open. */
export type Mentions = {
  /** Its string literals, any of which may be a path. */
  texts: string[];
  /** How each path that it computes begins. Empty where nothing is known of one. */
  beginnings: string[];
};

/** The members of `ctx` that take a path. `llm` takes it as its `template`. */
const OPENERS = ["readFile", "template", "llm"];

function keyOf(node: MemberExpression | Property | AssignmentProperty): string | undefined {
  const key = node.type === "Property" ? node.key : node.property;
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !node.computed ? key.name : undefined;
}

function isFixed(node: AnyNode): boolean {
  return node.type === "Literal" || (node.type === "TemplateLiteral" && node.expressions.length === 0);
}

function beginningOf(node: AnyNode): string {
  if (node.type === "Literal") return String(node.value);
  if (node.type === "TemplateLiteral") return node.quasis[0]?.value.cooked ?? "";
  return node.type === "BinaryExpression" && node.operator === "+" ? beginningOf(node.left) : "";
}

function computedPaths(path: AnyNode | undefined): string[] {
  return !path || isFixed(path) || path.type === "ObjectExpression" ? [] : [beginningOf(path)];
}

function computedTemplates(params: AnyNode | undefined): string[] {
  if (params?.type !== "ObjectExpression") return [""];
  return params.properties.flatMap((part) => {
    if (part.type !== "Property" || keyOf(part) === undefined) return [""];
    return keyOf(part) === "template" ? computedPaths(part.value) : [];
  });
}

/** Whether it takes hold of an opener, or may, so that the calls of it cannot be seen. */
function hidesCalls(node: AnyNode): boolean {
  if (node.type === "Identifier") return node.name === "eval" || node.name === "Function";
  if (node.type === "Literal") return node.value === "readFile";
  if (node.type === "ObjectPattern")
    return node.properties.some((part) => part.type === "Property" && OPENERS.includes(keyOf(part) ?? ""));
  if (node.type !== "MemberExpression") return false;
  const owner = node.object.type === "Identifier" ? node.object.name : "";
  const key = keyOf(node);
  return key === undefined ? /^(c|ctx|context)$/.test(owner) : OPENERS.includes(key) && owner !== "input";
}

export function findMentions(program: Program): Mentions {
  const mentions: Mentions = { texts: [], beginnings: [] };
  const unseen = new Set<AnyNode>();
  // A node is visited after its children.
  full(program, (node) => {
    if (hidesCalls(node)) unseen.add(node);
    if (node.type === "Literal" && typeof node.value === "string") mentions.texts.push(node.value);
    if (node.type === "TemplateLiteral")
      mentions.texts.push(...node.quasis.map(({ value }) => value.cooked ?? ""));
    if (node.type === "ImportExpression") mentions.beginnings.push(...computedPaths(node.source));
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return;
    const key = keyOf(node.callee) ?? "";
    if (!OPENERS.includes(key)) return;
    unseen.delete(node.callee);
    mentions.beginnings.push(...(key === "llm" ? computedTemplates : computedPaths)(node.arguments[0]));
  });
  if (unseen.size > 0) mentions.beginnings.push("");
  return mentions;
}
