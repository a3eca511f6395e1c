import { Failure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import type { Release } from "@/lib/routing/catalogue";
import { readArguments } from "@/lib/runtime/arguments/read-arguments";
import { grewTooLarge, MAX_RENDERED_CHARACTERS, render } from "@/lib/runtime/templates/render";
import { readPath } from "@/lib/runtime/templates/resolve-expressions";
import { sizeUpTo } from "@/lib/runtime/value-limits";
import type { SkillDefinition } from "@/lib/skills/document";
import { inputMappingOf } from "@/lib/skills/redirect";
import { findTemplates } from "@/lib/skills/templates/find-templates";
import { parseTemplate } from "@/lib/skills/templates/parse-template";
import { marksSensitive, sensitivePaths, sensitiveValues } from "./mask-sensitive";

type Path = string[];

/** Stands for what only the sandbox could work out. Text with a brace counts as sensitive wherever a mark may apply. */
const UNKNOWN = "{not yet known}";

/** Stops early at text, which may hold the rest of the path. */
function follow(root: Json, path: Path): { value: Json | undefined; rest: Path } {
  let value: Json | undefined = root;
  let at = 0;
  for (; at < path.length && value !== undefined && typeof value !== "string"; at++)
    value = readPath(value, path.slice(at, at + 1));
  return { value, rest: path.slice(at) };
}

function mapInput(mapping: Json, input: Json): Json {
  let room = MAX_RENDERED_CHARACTERS;
  const mapped = render(mapping, ({ path }) => {
    if (path?.[0] !== "input") return UNKNOWN;
    const { value, rest } = follow(input, path.slice(1));
    room -= sizeUpTo(room, value);
    if (room < 0) throw grewTooLarge();
    return value !== undefined && rest.length > 0 ? UNKNOWN : value;
  });
  return mapped ?? null;
}

/** The parts of the input from which a mapping makes this part of its result. */
function sourcesOf(mapping: Json, path: Path): Path[] {
  const { value: template, rest } = follow(mapping, path);
  const isWhole = typeof template === "string" && parseTemplate(template).length === 1;
  return findTemplates(template, "")
    .flatMap(({ expressions }) => expressions)
    .flatMap(({ path, reads }) => (path && isWhole ? [[...path, ...rest]] : reads))
    .flatMap(([root, ...keys]) => (root === "input" ? [keys] : []));
}

/** The paths of `input` that a redirect carries into a later skill's marked fields. Adds their values to `found`. */
function carried(redirect: SkillDefinition, later: SkillDefinition[], input: Json, found: Json[]): Path[] {
  const [next, ...further] = later;
  if (!next || !later.some(({ input_schema }) => marksSensitive(input_schema))) return [];
  const mapping = inputMappingOf(redirect);
  const given = mapInput(mapping, input);
  const read =
    further.length > 0 && given !== UNKNOWN ? readArguments(next.input_schema, given).input : given;
  const marked = [...sensitivePaths(next.input_schema, given), ...carried(next, further, read, found)];
  const paths = marked.flatMap((path) => sourcesOf(mapping, path));
  for (const path of paths) found.push(follow(input, path).value ?? null);
  return paths;
}

/** The values to mask in a call's input. A redirect's successors count at once, since the call may never reach them. */
export function sensitiveInput({ definition }: Release, chain: Release[], input: Json): Json[] {
  const found = sensitiveValues(definition.input_schema, input);
  const later = chain.map((release) => release.definition);
  try {
    carried(definition, later, input, found);
  } catch (error) {
    if (error instanceof Failure) return [input];
    throw error;
  }
  return found;
}
