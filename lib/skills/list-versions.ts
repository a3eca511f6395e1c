import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { CHANNELS } from "./document";
import { requireSkill } from "./find-skill";
import { isOutdated } from "./lineage/lineage";
import { readHistory } from "./lineage/read-history";
import { VERDICTS } from "./lineage/verdict";

export const versionSummarySchema = z.object({
  version: z.string(),
  channels: z.array(z.enum(CHANNELS)),
  source: z.string(),
  created_by: z.string(),
  created_at: z.string(),
  published_at: z.string().nullable(),
  base_version: z.string().nullable().describe("The stable version that it was made from."),
  outdated: z.boolean().describe("Stable has moved since, so releasing it merges the two."),
  verdict: z.enum(VERDICTS).nullable().describe("Holds until it is staged or published again."),
});

export type VersionSummary = z.infer<typeof versionSummarySchema>;

export const listVersions = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async ({ db }: Platform, _actor, { name }): Promise<{ items: VersionSummary[] }> => {
    const skill = await requireSkill(db, name);
    const history = await readHistory(db, skill);
    return {
      items: history.versions.toReversed().map((row) => ({
        version: row.version,
        channels: CHANNELS.filter((channel) => skill[`${channel}Id`] === row.id),
        source: row.source,
        created_by: row.createdBy,
        created_at: row.createdAt.toISOString(),
        published_at: row.publishedAt?.toISOString() ?? null,
        base_version: row.baseVersion,
        outdated: isOutdated(history, row),
        verdict: row.verdict,
      })),
    };
  },
});
