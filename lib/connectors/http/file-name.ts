import { unescape as decodePercents } from "node:querystring";
import { parse } from "content-disposition";
import mime from "mime";

/** Without folders, and without the characters that hide a part of it or turn it round. */
function tidy(name: string): string {
  return (name.split(/[/\\]/).at(-1) ?? "").replace(/[\p{Cc}\p{Bidi_Control}]|^\.+$/gu, "").trim();
}

export function nameInAddress(address: string): string {
  return tidy(decodePercents(URL.parse(address)?.pathname ?? ""));
}

/** What a download is called: by its Content-Disposition, or else by its address. */
export function fileName(disposition: string, url: URL, mediaType: string): string {
  const { filename = "" } = parse(disposition).parameters;
  const given = tidy(filename);
  if (given) return given;
  const name = nameInAddress(url.href) || "download";
  const extension = mime.getExtension(mediaType);
  return name.includes(".") || !extension ? name : `${name}.${extension}`;
}
