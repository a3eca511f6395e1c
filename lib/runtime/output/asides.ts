import type { Blocks } from "@/lib/connectors/connector";
import { isJsonObject, type Json, sameJson } from "@/lib/platform/json";
import { leaves, searchFor } from "@/lib/platform/scrub";
import { readPath } from "@/lib/runtime/templates/resolve-expressions";
import type { SkillDefinition } from "@/lib/skills/document";
import { hasServersSchema } from "@/lib/skills/servers-schema";
import { isTemplate, parseTemplate } from "@/lib/skills/templates/parse-template";

/**
 * What came beside a value from outside. It reaches the caller only if that value does, whole, so that it never
 * tells what the skill's author left out. `at` is where the value now stands in an output.
 */
export type Aside = { at: string[]; value: Json; blocks?: Blocks; headers?: Record<string, string> };

/** The asides within the part of one output at `from`, once that part stands in another at `to`. */
export function moved(asides: Aside[], from: string[], to: string[]): Aside[] {
  return asides
    .filter(({ at }) => from.every((key, depth) => at[depth] === key))
    .map((aside) => ({ ...aside, at: [...to, ...aside.at.slice(from.length)] }));
}

/** The asides of the steps' values that a template passes on by a plain path. */
export function passedOn(
  template: Json | undefined,
  byStep: Map<string, Aside[]>,
  to: string[] = [],
): Aside[] {
  if (byStep.size === 0) return [];
  if (Array.isArray(template) || isJsonObject(template))
    return Object.entries(template).flatMap(([key, part]) => passedOn(part, byStep, [...to, key]));
  if (typeof template !== "string" || !isTemplate(template)) return [];
  const [only, ...others] = parseTemplate(template);
  const [root, id, ...from] = (typeof only === "object" && others.length === 0 && only.path) || [];
  if (root !== "steps") return [];
  if (id !== undefined) return moved(byStep.get(id) ?? [], from, to);
  return [...byStep].flatMap(([each, asides]) => moved(asides, [], [...to, each]));
}

/** An MCP server's own schema is no choice of an author's, so only the blocks that quote what it removed are lost. */
function afterServersSchema(aside: Aside, value: Json): Aside[] {
  if (!aside.blocks || aside.blocks.inOutput) return [];
  const kept = new Set(leaves(value).map(String));
  const removed = leaves(aside.value)
    .map(String)
    .filter((leaf) => !kept.has(leaf));
  const quotesRemoved = searchFor(removed);
  const list = aside.blocks.list.filter(({ text, uri, resource }) => {
    const said = leaves([text ?? null, uri ?? null, resource ?? null]).join("\n");
    return !quotesRemoved(said);
  });
  return list.length > 0 ? [{ ...aside, value, blocks: { list, inOutput: false } }] : [];
}

/** Those whose value is in a skill's output as it came, with nothing changed by code or removed by the schema. */
export function stillWhole(asides: Aside[], output: Json, definition: SkillDefinition): Aside[] {
  return asides.flatMap((aside) => {
    const value = readPath(output, aside.at);
    if (value === undefined) return [];
    if (sameJson(value, aside.value)) return aside;
    return definition.output_schema && hasServersSchema(definition) ? afterServersSchema(aside, value) : [];
  });
}
