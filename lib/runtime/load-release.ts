import type { Platform } from "@/lib/platform/platform";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { Channel } from "@/lib/skills/document";
import { requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";

/** Any stored version, where the catalogue holds only the stable one. */
export async function loadRelease(
  { db }: Platform,
  name: string,
  choice: { version?: string; channel?: Channel },
): Promise<Release> {
  const row = await requireVersion(db, await requireSkill(db, name), choice);
  return { version: row.version, definition: storedDefinition(row) };
}
