import { TextDecoder } from "@exodus/bytes/encoding.js";
import type { FileEntry } from "@zip.js/zip.js";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { shorten } from "@/lib/platform/shorten";
import { normalizeText } from "@/lib/skills/normalize-text";

const MULTI_BYTE = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr"];
/** Each has relatives that share most of its letters, so one confirmed name says little about the next. */
const SINGLE_BYTE = ["cp437", "ibm866", "windows-1252"];
/** In "version made by". These write names in UTF-8, and may not say so. */
const UNIX_HOSTS = [3, 19];
const MAX_NAMES_SOUGHT = 100;
const NOT_ASCII = /[^\0-\x7F]/u;

type Reading = { names: string[]; confirmed: number };

function decodeAll(entries: FileEntry[], encoding: string): string[] | undefined {
  // The library reads every name that declares no encoding in this one.
  if (encoding === "cp437") return entries.map(({ filename }) => filename);
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    return entries.map(({ rawFilename }) => normalizeText(decoder.decode(rawFilename)));
  } catch {
    return undefined;
  }
}

/** The names of files and folders that the text mentions. A single letter could be there by chance. */
function mentioned(names: string[], text: string): string[] {
  const parts = new Set(names.flatMap((name) => name.split(/[\\/]/)).filter((part) => NOT_ASCII.test(part)));
  return [...parts].slice(0, MAX_NAMES_SOUGHT).filter((part) => part.length > 1 && text.includes(part));
}

function readingIn(entries: FileEntry[], encoding: string, text: string): Reading[] {
  const names = decodeAll(entries, encoding);
  const found = mentioned(names ?? [], text);
  if (!names || found.length === 0) return [];
  const known = new Set(found.join(""));
  const isSeen = (letter: string): boolean => known.has(letter) || !NOT_ASCII.test(letter);
  return MULTI_BYTE.includes(encoding) || [...names.join("")].every(isSeen)
    ? [{ names, confirmed: found.length }]
    : [];
}

/** A few letters of a double-byte code page are valid UTF-8 by chance, and then read as letters below U+0800. */
function plainUtf8(entries: FileEntry[]): string[] | undefined {
  const names = decodeAll(entries, "utf-8");
  const isUnix = entries.every(({ versionMadeBy }) => UNIX_HOSTS.includes(versionMadeBy >> 8));
  return isUnix || /[\u0800-\uffff]/.test(names?.join("") ?? "") ? names : undefined;
}

function isInDoubt({ filename, filenameUTF8 }: FileEntry): boolean {
  return filenameUTF8 ? filename.includes("\uFFFD") : NOT_ASCII.test(filename);
}

/**
 * The right names of the entries that do not declare their encoding. A zip has one code page, which is taken only
 * if the skills' own text mentions a name as that page reads it. `readText` gives that text.
 */
export async function undeclaredNames(
  all: FileEntry[],
  readText: () => Promise<string>,
): Promise<Map<FileEntry, string | undefined>> {
  const entries = all.filter(isInDoubt);
  if (entries.length === 0) return new Map();
  const text = normalizeText(await readText());
  const [best, ...others] = [...MULTI_BYTE, ...SINGLE_BYTE]
    .flatMap((encoding) => readingIn(entries, encoding, text))
    .sort((one, other) => other.confirmed - one.confirmed);
  const isTied = others.some(
    ({ names, confirmed }) => confirmed === best?.confirmed && names.join() !== best.names.join(),
  );
  const names = best && !isTied ? best.names : plainUtf8(entries);
  if (names) return new Map(entries.map((entry, index) => [entry, names[index]]));
  const legible = shorten(entries[0]?.filename.replace(/[^ -~]/g, "?") ?? "", 200);
  throw new Unreadable("zip.unknown_encoding", { legible });
}
