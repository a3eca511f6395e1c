import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { parseUrl } from "@/lib/skills/parse-url";

export type Place = { node: Json; path: string[] };
export type ReferenceFinder = (from: JsonObject, reference: string) => Place | undefined;

const NO_ID = "schema://local/root";

/** Resolves references inside one document, by pointer, anchor or id. Nothing is ever fetched. */
export function referenceFinder(root: JsonObject): ReferenceFinder {
  const byAddress = new Map<string, Place>([[NO_ID, { node: root, path: [] }]]);
  const bases = new Map<JsonObject, string>();

  function index(node: Json, path: string[], outerBase: string): void {
    if (typeof node !== "object" || node === null) return;
    let base = outerBase;
    if (isJsonObject(node)) {
      const id = node.$id ?? node.id;
      const address = typeof id === "string" ? split(id, outerBase) : undefined;
      base = address?.document ?? outerBase;
      bases.set(node, base);
      const anchors = [address?.fragment, node.$anchor, node.$dynamicAnchor];
      const names = anchors.flatMap((anchor) =>
        typeof anchor === "string" && anchor ? [`${base}#${anchor}`] : [],
      );
      for (const name of [base, ...names]) if (!byAddress.has(name)) byAddress.set(name, { node, path });
    }
    for (const [key, child] of Object.entries(node)) index(child, [...path, key], base);
  }
  index(root, [], NO_ID);

  function find(reference: string, base: string): Place | undefined {
    const address = split(reference, base);
    if (!address) return undefined;
    const { document, fragment } = address;
    if (fragment !== "" && !fragment.startsWith("/")) return byAddress.get(`${document}#${fragment}`);
    return fragment.split("/").slice(1).reduce(stepInto, byAddress.get(document));
  }

  // Generators often give inner schemas an id, and still write pointers from the root.
  return (from: JsonObject, reference: string): Place | undefined =>
    find(reference, bases.get(from) ?? NO_ID) ?? find(reference, bases.get(root) ?? NO_ID);
}

function split(reference: string, base: string): { document: string; fragment: string } | undefined {
  const [before = "", ...after] = reference.split("#");
  try {
    const document = before === "" ? base : parseUrl(before, base)?.href;
    return document === undefined ? undefined : { document, fragment: decodeURIComponent(after.join("#")) };
  } catch {
    return undefined;
  }
}

function stepInto(place: Place | undefined, segment: string): Place | undefined {
  const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
  if (typeof place?.node !== "object" || place.node === null || !Object.hasOwn(place.node, key))
    return undefined;
  return { node: (place.node as JsonObject)[key] ?? null, path: [...place.path, key] };
}
