"use server";

import { perform } from "@/app/_server/perform";
import type { ActionResult } from "@/components/ui/action-result";
import { searchLibrary } from "@/lib/routing/search-library";

export type FoundSkill = { name: string; description: string };

export async function findSkillsAction(q: string): Promise<ActionResult<{ items: FoundSkill[] }>> {
  return perform(searchLibrary, { q, limit: 8 });
}
