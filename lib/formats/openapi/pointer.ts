import { unescape as percentDecode } from "node:querystring";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import type { Json, JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";

/** Undefined for a reference that leaves the document, or that points at nothing. */
export function pointedAt(document: JsonObject, reference: string): Json | undefined {
  if (!reference.startsWith("#/")) return undefined;
  let node: Json | undefined = document;
  for (const segment of reference.split("/").slice(1)) {
    const key = percentDecode(segment).replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof node !== "object" || node === null || !Object.hasOwn(node, key)) return undefined;
    node = (node as JsonObject)[key];
  }
  return node;
}

export function brokenReference(reference: string): Unreadable {
  return new Unreadable("openapi.broken_reference", {
    reference: shorten(reference, 200),
    isLocal: reference.startsWith("#"),
  });
}
