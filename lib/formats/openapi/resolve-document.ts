import { dereference } from "@readme/openapi-parser";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { messageOf } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { objectIn } from "./loose";
import { brokenReference, pointedAt } from "./pointer";

const BROKEN = "x-skillyard-broken";
const ORIGINAL = "x-skillyard-original";
const MEDIA_TYPE = /^[^/]+\/./;

export type ResolvedDocument = {
  written: JsonObject;
  /** Its paths, bodies and logins stand in place of the references to them. It may have cycles. */
  resolved: JsonObject;
  /** A parameter or a media type of `resolved`, as it was written. */
  original: (part: Json | undefined) => JsonObject;
};

/** A part of the resolved document that a request depends on. Throws if a reference to it led nowhere. */
export function needed(part: Json | undefined): JsonObject {
  const { [BROKEN]: broken, $ref: looping } = objectIn(part);
  if (typeof broken === "string") throw brokenReference(broken);
  if (typeof looping === "string")
    throw new Unreadable("openapi.looping_reference", { looping: shorten(looping, 200) });
  return objectIn(part);
}

/**
 * Whatever holds a schema is kept from the parser, since a skill needs a schema's references whole.
 * So are references that lead nowhere, which would cost the other operations too.
 */
export async function resolveDocument(written: JsonObject): Promise<ResolvedDocument> {
  const originals: JsonObject[] = [];
  const referring: JsonObject[] = [];

  const outline = (node: Json, isMediaType = false, name = ""): Json => {
    if (Array.isArray(node)) return node.map((item) => outline(item));
    if (!isJsonObject(node)) return node;
    if (node === written.definitions || node === objectIn(written.components).schemas) return {};
    const isParameter = typeof node.in === "string" && node.type !== "apiKey";
    if (isParameter || isMediaType) return { [ORIGINAL]: originals.push(node) - 1 };
    const copy = Object.fromEntries(
      Object.entries(node).map(([key, value]) => [
        key,
        outline(value, name === "content" && MEDIA_TYPE.test(key), key),
      ]),
    );
    if (typeof copy.$ref === "string") referring.push(copy);
    return copy;
  };

  const outlined = outline(written) as JsonObject;
  for (const node of referring.filter(({ $ref }) => !isJsonObject(pointedAt(outlined, $ref as string)))) {
    node[BROKEN] = node.$ref as string;
    delete node.$ref;
  }
  const options = { resolve: { external: false, file: false } };
  const resolved = await dereference(outlined as never, options).catch((error: unknown) => {
    // The parser names the document after the server's working folder.
    const cause = messageOf(error).replaceAll(process.cwd(), "");
    throw new Unreadable("openapi.bad_references", { cause: shorten(cause, 300) });
  });
  return {
    written,
    resolved: resolved as unknown as JsonObject,
    original: (part) => originals[needed(part)[ORIGINAL] as number] ?? {},
  };
}
