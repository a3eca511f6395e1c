import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";

export function encodeText(text: string, charset: string): Buffer {
  const encoding = normalizeEncoding(charset) ?? charset;
  if (encoding === "utf-8" || encoding === "utf-16le") return Buffer.from(text, encoding);
  if (encoding === "utf-16be") return Buffer.from(text, "utf-16le").swap16();
  const isMultibyte = /^(gb|big5|euc|shift_jis|iso-2022)/.test(encoding);
  return Buffer.from((isMultibyte ? createMultibyteEncoder : createSinglebyteEncoder)(encoding)(text));
}
