import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { Failure } from "@/lib/platform/failure";
import { charsetOf, encodingOf, PRESCAN_BYTES } from "./decode-document";

/** Throws on a character that the charset lacks. */
export function encodeText(text: string, charset: string): Buffer {
  const encoding = normalizeEncoding(charset) ?? charset;
  if (encoding === "utf-8" || encoding === "utf-16le") return Buffer.from(text, encoding);
  if (encoding === "utf-16be") return Buffer.from(text, "utf-16le").swap16();
  const isMultibyte = /^(gb|big5|euc|shift_jis|iso-2022)/.test(encoding);
  return Buffer.from((isMultibyte ? createMultibyteEncoder : createSinglebyteEncoder)(encoding)(text));
}

/** The charset in which a reader will take this text, in lower case. */
export function declaredCharset(text: string, contentType: string): string {
  const named = charsetOf(contentType) || encodingOf(Buffer.from(text.slice(0, PRESCAN_BYTES)), contentType);
  return named.toLowerCase();
}

/** The reverse of `decodeDocument`: bytes in the charset that the type or the text itself declares. */
export function encodeDocument(text: string, contentType: string): Buffer {
  const charset = declaredCharset(text, contentType);
  // A charset that the library does not know is most likely a superset of ASCII.
  if (!normalizeEncoding(charset) && Buffer.byteLength(text) === text.length) return Buffer.from(text);
  try {
    // Plain "utf-16" leaves the order of bytes to a mark.
    return encodeText(charset === "utf-16" ? text.replace(/^\uFEFF?/, "\uFEFF") : text, charset);
  } catch {
    throw new Failure("business", "text.not_in_charset", { charset });
  }
}
