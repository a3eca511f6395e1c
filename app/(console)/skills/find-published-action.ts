"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import { listSkills } from "@/lib/skills/list-skills";

export async function findPublishedAction(q: string): ResultOf<typeof listSkills> {
  return perform(listSkills, { q: q || undefined, status: "published", limit: 30 });
}
