import { isClutter, isManifest, OWNER_YAML } from "@/lib/formats/folder/file-names";
import { MAX_FILES, MAX_PATH_DEPTH } from "@/lib/formats/folder/limits";
import { type FileContent, readContents } from "@/lib/formats/folder/read-contents";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { sameJson } from "@/lib/platform/json";

/** `inline` holds what a folder could not give back as it is. It goes into skill.json. */
export type PlacedFiles = { beside: Map<string, Uint8Array>; inline: Record<string, FileContent> };

/** What Windows refuses in a file's name. */
const NOT_PORTABLE = /[<>:"|?*]|[ .]$|^\s|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const MAX_NAME_BYTES = 255;
const MANIFESTS = ["skill.md", "skill.json"];

function isPortable(path: string): boolean {
  const parts = path.split("/");
  const isFine = (part: string): boolean =>
    !isClutter(part) && !NOT_PORTABLE.test(part) && Buffer.byteLength(part) <= MAX_NAME_BYTES;
  const isTaken = isManifest(path) || OWNER_YAML.test(path);
  return parts.length <= MAX_PATH_DEPTH && parts.every(isFine) && !isTaken && path.isWellFormed();
}

function readsBack(path: string, bytes: Uint8Array, content: FileContent): boolean {
  try {
    return sameJson(readContents(new Map([[path, bytes]]), () => {}).get(path), content);
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}

/** Sorts a skill's files into those that any disk can hold beside SKILL.md, and the rest. */
export function placeFiles(
  files: Record<string, FileContent>,
  staysInline: (path: string) => boolean = () => false,
): PlacedFiles {
  const beside = new Map<string, Uint8Array>();
  const inline: [string, FileContent][] = [];
  // Many disks do not tell letter cases apart, and none lets a file and a folder share a name.
  const spellings = new Map(MANIFESTS.map((name) => [name, name]));
  const keyOf = (entry: string): string => entry.toLowerCase().replace(/\/$/, "");
  for (const [path, content] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const bytes = typeof content === "string" ? Buffer.from(content) : Buffer.from(content.base64, "base64");
    const entries = [...foldersOf(path), path];
    const isFree = entries.every((entry) => (spellings.get(keyOf(entry)) ?? entry) === entry);
    const hasRoom = beside.size + MANIFESTS.length < MAX_FILES;
    if (isFree && hasRoom && isPortable(path) && !staysInline(path) && readsBack(path, bytes, content)) {
      beside.set(path, bytes);
      for (const entry of entries) spellings.set(keyOf(entry), entry);
    } else inline.push([path, content]);
  }
  return { beside, inline: Object.fromEntries(inline) };
}
