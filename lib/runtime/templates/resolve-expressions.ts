import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { isLongNumber } from "@/lib/platform/long-number";
import type { JobDraws, Sandbox } from "@/lib/runtime/sandbox/sandbox";
import { longNumberIn } from "@/lib/skills/long-literals";
import { findTemplates } from "@/lib/skills/templates/find-templates";
import type { Expression } from "@/lib/skills/templates/parse-template";

export type Resolve = (expression: Expression) => Json | undefined;

/** Own properties only, so that a path never reaches a prototype. A missing link gives undefined. */
export function readPath(scope: Json, path: string[]): Json | undefined {
  let value: Json | undefined = scope;
  for (const key of path) {
    if (value === undefined || value === null || isLongNumber(value) || !Object.hasOwn(Object(value), key))
      return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

const scriptsByValue = new WeakMap<object, Expression[]>();

function scriptsIn(value: Json): Expression[] {
  const isObject = typeof value === "object" && value !== null;
  let scripts = isObject ? scriptsByValue.get(value) : undefined;
  if (!scripts) {
    scripts = findTemplates(value, "").flatMap(({ expressions }) =>
      expressions.filter(({ path, source }) => !path && !longNumberIn(source.trim())),
    );
    if (isObject) scriptsByValue.set(value, scripts);
  }
  return scripts;
}

/** Step outputs can be megabytes, so the sandbox gets only those that are read. */
function scopeFor(scripts: Expression[], scope: JsonObject): JsonObject {
  const ids = scripts.flatMap(({ reads }) => reads.filter(([root]) => root === "steps").map(([, id]) => id));
  if (!isJsonObject(scope.steps) || ids.includes(undefined)) return scope;
  return {
    ...scope,
    steps: Object.fromEntries(Object.entries(scope.steps).filter(([id]) => ids.includes(id))),
  };
}

/** Runs all the JavaScript under `value` in one trip to the sandbox. Plain paths need no trip. */
export async function resolveExpressions(
  value: Json,
  scope: JsonObject,
  sandbox: Sandbox,
  signal: AbortSignal,
  draws?: () => JobDraws | undefined,
): Promise<Resolve> {
  const scripts = scriptsIn(value);
  const sources = [...new Set(scripts.map(({ source }) => source))];
  const values =
    sources.length > 0 ? await sandbox.evaluate(sources, scopeFor(scripts, scope), signal, draws?.()) : [];
  const bySource = new Map(sources.map((source, index) => [source, values[index]]));
  return ({ path, source }) =>
    path ? readPath(scope, path) : (longNumberIn(source.trim()) ?? bySource.get(source));
}
