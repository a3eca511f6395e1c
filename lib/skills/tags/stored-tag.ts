import type { Platform } from "@/lib/platform/platform";
import { readSetting } from "@/lib/platform/settings";
import { aliasesFrom, foldTag, TAG_ALIASES } from "./dictionary";

/** A tag as skills hold it, from any spelling or alias of it. */
export async function storedTag({ db }: Platform, written: string): Promise<string> {
  return foldTag(aliasesFrom(await readSetting(db, TAG_ALIASES)), written);
}
