import { MIMEType } from "node:util";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer";

const BOM_BYTES = 3;
export const PRESCAN_BYTES = 1024;

/** Such as `text/html`, in lower case. Some services write a type that no parser takes, so none is asked. */
export function essenceOf(contentType: string): string {
  return contentType
    .replace(/[;,].*/s, "")
    .trim()
    .toLowerCase();
}

export function charsetOf(contentType: string): string | undefined {
  if (!/charset=/i.test(contentType)) return undefined;
  return new MIMEType(contentType.replace(/^[^;]*/, "text/plain")).params.get("charset") ?? undefined;
}

/** How far into a document of this type a declaration counts. Anywhere else, it is only mentioned. */
function declaringBytes(bytes: Uint8Array, type: string): number {
  const isUntyped = type === "" || type === "application/octet-stream";
  if (type === "text/html" || (isUntyped && bytes[0] === "<".charCodeAt(0))) return PRESCAN_BYTES;
  if (!/[/+]xml$/.test(type)) return BOM_BYTES;
  return Math.max(BOM_BYTES, bytes.subarray(0, PRESCAN_BYTES).indexOf(">".charCodeAt(0)) + 1);
}

/** The encoding that a byte order mark, the Content-Type, or a meta tag or XML declaration names, or else UTF-8. */
export function encodingOf(bytes: Uint8Array, contentType: string): string {
  return getEncoding(bytes, {
    transportLayerEncodingLabel: charsetOf(contentType),
    defaultEncoding: "utf-8",
    maxBytes: declaringBytes(bytes, essenceOf(contentType)),
  });
}

/** Undefined where the bytes are not text in the document's encoding. */
export function decodeDocument(bytes: Uint8Array, contentType: string): string | undefined {
  const encoding = encodingOf(bytes, contentType);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
