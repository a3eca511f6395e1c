import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";

export const tagCountSchema = z.object({ tag: z.string(), skills: z.int() });

export type TagCount = z.infer<typeof tagCountSchema>;

export const listTags = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async ({ db }: Platform): Promise<{ items: TagCount[] }> => ({
    items: await db.$queryRaw<TagCount[]>`
      SELECT tag, count(*)::int AS skills FROM skills, unnest(tags) AS tag
      WHERE state <> 'archived' GROUP BY tag ORDER BY tag`,
  }),
});
