import { inWords } from "@/lib/platform/message";
import { type FolderFiles, readContents } from "./read-contents";
import { Unreadable } from "./unreadable";

export type SharedReading =
  { ok: true; files: Record<string, string>; warnings: string[] } | { ok: false; reason: string };

/** Reads `_shared`, which holds only text. */
export function readSharedFolder(folder: FolderFiles): SharedReading {
  try {
    const texts: [string, string][] = [];
    const warnings: string[] = [];
    for (const [path, content] of readContents(folder, () => undefined)) {
      if (typeof content === "string") texts.push([path, content]);
      else warnings.push(inWords("file.not_text", { path }));
    }
    return { ok: true, files: Object.fromEntries(texts), warnings };
  } catch (error) {
    if (error instanceof Unreadable) return { ok: false, reason: error.message };
    throw error;
  }
}
