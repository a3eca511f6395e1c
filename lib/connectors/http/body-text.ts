import { charsetOf, decodeDocument, essenceOf } from "@/lib/formats/text/decode-document";

const TEXT = /^text\/|json|[/+](xml|(x-)?yaml|(x-)?javascript|x-www-form-urlencoded)$/;
const NOT_TEXT =
  /^(image|audio|video|font|model)\/|[/+.-](pdf|g?zip|zstd|tar|bzip2|xz|compressed|rar|wasm|cbor|msgpack|protobuf|parquet|msword|sqlite3)$|officedocument|opendocument|vnd\.ms-(powerpoint|word)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes that no text holds
const SIGNS_OF_A_FILE = /^%PDF-|[\x00-\x08\x0B\x0E-\x1A\x1C-\x1F]/;

/** Undefined for a body that is a file: by its type, or by its bytes where the type says nothing or is wrong. */
export function bodyText(bytes: Buffer, contentType: string, disposition: string): string | undefined {
  if (bytes.length === 0) return "";
  const type = essenceOf(contentType);
  if (TEXT.test(type)) {
    const text = decodeDocument(bytes, contentType);
    return text?.startsWith("%PDF-") ? undefined : text;
  }
  if (NOT_TEXT.test(type) || /^\s*attachment/i.test(disposition)) return undefined;
  // Almost any bytes read as UTF-16, so a file that starts like its byte order mark would pass for text.
  if (!charsetOf(contentType) && (bytes[0] ?? 0) >= 0xfe) return undefined;
  const text = decodeDocument(bytes, contentType);
  return text === undefined || SIGNS_OF_A_FILE.test(text) ? undefined : text;
}

/** A downloaded file's type, with the parameters that its bytes cannot be read without. */
export function fileType(bytes: Buffer, contentType: string): string {
  const type = essenceOf(contentType) || "application/octet-stream";
  if (type.startsWith("multipart/")) return contentType.trim();
  const charset = charsetOf(contentType);
  // Many servers add a charset to whatever they send.
  const matters = charset && !/^utf-?8$/i.test(charset) && bodyText(bytes, contentType, "") !== undefined;
  return matters ? `${type}; charset=${charset}` : type;
}
