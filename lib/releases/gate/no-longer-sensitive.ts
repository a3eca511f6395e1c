import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import {
  alternativesOf,
  declaredBy,
  flatten,
  isSchema,
  type Schema,
  schemaEntries,
  schemaList,
} from "@/lib/skills/schemas/schema";
import { hasSensitivePart, isSensitive } from "@/lib/skills/schemas/sensitive";

type Place = { path: string; before: Schema[]; after: Schema[] };

function placesIn(path: string, old: JsonObject[], next: JsonObject[]): Place[] {
  const at = (name: string, find: (nodes: JsonObject[]) => unknown[]): Place => ({
    path: path + name,
    before: find(old).filter(isSchema),
    after: find(next).filter(isSchema),
  });
  const patterns = old.flatMap((node) => schemaEntries(node.patternProperties).map(([pattern]) => pattern));
  const listed = Math.max(0, ...[...old, ...next].map((node) => schemaList(node.prefixItems).length));
  return [
    ...declaredBy([...old, ...next]).map((name) => at(`.${name}`, (nodes) => fieldSchemas(nodes, name))),
    ...patterns.map((pattern) =>
      at(`.${pattern}`, (nodes) =>
        nodes.map(({ patternProperties: all }) => isJsonObject(all) && all[pattern]),
      ),
    ),
    at(".*", (nodes) => nodes.flatMap((node) => [node.additionalProperties, node.unevaluatedProperties])),
    ...Array.from({ length: listed + 1 }, (_, index) =>
      at("[]", (nodes) => [...itemSchemas(nodes, index), ...nodes.map((node) => node.contains)]),
    ),
  ];
}

/** The fields that `before` marks as sensitive, and `after` does not. */
export function noLongerSensitive(
  root: string,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
): string[] {
  const start = (schema: JsonObject | undefined): Schema[] => (schema ? [normalizeSchema(schema)] : []);
  const places: Place[] = [{ path: root, before: start(before), after: start(after) }];
  const ids = new Map<JsonObject, number>();
  const idOf = (node: JsonObject): number => ids.get(node) ?? ids.set(node, ids.size).size - 1;
  // A schema can refer to itself.
  const visited = new Set<string>();
  const lost = new Set<string>();
  for (const place of places) {
    if (!place.before.some(hasSensitivePart)) continue;
    const [old, next] = [flatten(place.before, alternativesOf), flatten(place.after, alternativesOf)];
    const pairing = JSON.stringify([old.map(idOf), next.map(idOf)]);
    if (visited.has(pairing) || next.some(isSensitive)) continue;
    visited.add(pairing);
    if (old.some(isSensitive)) lost.add(place.path);
    else places.push(...placesIn(place.path, old, next));
  }
  return [...lost];
}
