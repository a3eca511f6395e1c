import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { readSetting } from "@/lib/platform/settings";
import { listTags, tagCountSchema } from "@/lib/skills/list-tags";
import { TAG_ALIASES } from "./dictionary";
import { suggestMerges } from "./suggest-merges";

export const dictionarySchema = z.object({
  items: z.array(tagCountSchema.extend({ aliases: z.array(z.string()) })),
  suggestions: z.array(z.object({ into: z.string(), tags: z.array(z.string()) })),
});

export type Dictionary = z.output<typeof dictionarySchema>;

export const readDictionary = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async (platform: Platform, actor): Promise<Dictionary> => {
    const inUse = (await listTags(platform, actor, {})).items;
    const items = new Map(inUse.map((count) => [count.tag, { ...count, aliases: [] as string[] }]));
    for (const [alias, tag] of await readSetting(platform.db, TAG_ALIASES)) {
      const item = items.get(tag) ?? { tag, skills: 0, aliases: [] };
      item.aliases.push(alias);
      items.set(tag, item);
    }
    return {
      items: [...items.values()].sort((a, b) => a.tag.localeCompare(b.tag)),
      suggestions: suggestMerges(inUse),
    };
  },
});
