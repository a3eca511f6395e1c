import type { AnyNode, Program } from "acorn";
import { simple } from "acorn-walk";
import { deletes } from "@/lib/skills/effect";

const TELLING = new Map([
  ["http", "method"],
  ["sql", "query"],
]);

function nameOf(node: AnyNode): string {
  if (node.type === "Literal") return String(node.value);
  return node.type === "Identifier" ? node.name : "";
}

function textOf(
  node: AnyNode | null | undefined,
  constants = new Map<string, string | undefined>(),
): string | undefined {
  if (node?.type === "Identifier") return constants.get(node.name);
  if (node?.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join(" _ ");
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

/** The lines on which a module plainly sends a delete. Outbound finds those that are computed. */
export function findDeletes(program: Program): number[] {
  const constants = new Map<string, string | undefined>();
  simple(program, { VariableDeclarator: ({ id, init }) => void constants.set(nameOf(id), textOf(init)) });
  const lines: number[] = [];
  simple(program, {
    CallExpression({ callee, arguments: [params], loc }) {
      const action = nameOf(callee.type === "MemberExpression" ? callee.property : callee);
      const key = TELLING.get(action);
      if (!key || params?.type !== "ObjectExpression") return;
      const given = params.properties.find((part) => part.type === "Property" && nameOf(part.key) === key);
      const text = given?.type === "Property" ? textOf(given.value, constants) : undefined;
      if (text && deletes({ action, params: { [key]: text } })) lines.push(loc?.start.line ?? 1);
    },
  });
  return lines;
}
