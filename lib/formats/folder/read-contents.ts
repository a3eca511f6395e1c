import { decodeText } from "@/lib/formats/text/decode-text";
import { inWords, say } from "@/lib/platform/message";
import { normalizeText } from "@/lib/skills/normalize-text";
import { isClutter, isManifest, OWNER_YAML } from "./file-names";
import { whyTooLarge } from "./limits";
import { Unreadable, type Warn } from "./unreadable";

/** A folder's bytes, by path from that folder, with `/` between the parts. */
export type FolderFiles = ReadonlyMap<string, Uint8Array>;

export type FileContent = string | { base64: string };

/** These can happen to be valid UTF-8, and changing their line ends would break them. */
const ALWAYS_BINARY = /\.(pdf|ics|eml|vcf|zip|png|gif|jpe?g|mp3|wasm|bin)$/i;
const MEANT_AS_TEXT = /\.(md|txt|json|ya?ml|csv|html?|sql|py|m?[jt]s)$/i;

/** Undefined for a file that is kept as bytes. */
export function textOfFile(path: string, bytes: Uint8Array): string | undefined {
  if (ALWAYS_BINARY.test(path)) return undefined;
  const text = decodeText(bytes);
  return text?.includes("\0") ? undefined : text?.replace(/\r\n?/g, "\n");
}

function readContent(path: string, bytes: Uint8Array, warn: Warn): FileContent {
  const text = textOfFile(path, bytes);
  if (text !== undefined) return text;
  const advice = say("file.not_plain_text", { path, isUtf8: decodeText(bytes) !== undefined });
  if (isManifest(path) || OWNER_YAML.test(path) || path === "main.ts") throw new Unreadable(advice);
  if (MEANT_AS_TEXT.test(path)) warn(inWords("file.kept_as_binary", { advice }));
  return { base64: Buffer.from(bytes).toString("base64") };
}

/** Text comes out the same whatever system saved it. Anything else is kept byte for byte. */
export function readContents(folder: FolderFiles, warn: Warn): Map<string, FileContent> {
  const outside = [...folder.keys()].find((path) => /^\/|(^|\/)\.\.(\/|$)|\\/.test(path));
  if (outside) throw new Unreadable("file.outside_skill", { path: outside });
  const kept = [...folder].filter(([path]) => !path.split("/").some(isClutter));
  const excess = whyTooLarge({
    files: kept.length,
    bytes: kept.reduce((sum, [, bytes]) => sum + bytes.length, 0),
    depth: kept.reduce((deepest, [path]) => Math.max(deepest, path.split("/").length), 0),
  });
  if (excess) throw new Unreadable(excess);
  kept.sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(kept.map(([path, bytes]) => [normalizeText(path), readContent(path, bytes, warn)]));
}
