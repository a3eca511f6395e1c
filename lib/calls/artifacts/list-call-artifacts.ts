import { z } from "zod";
import { type Caller, ownerKey } from "@/lib/access/caller";
import { verb } from "@/lib/access/verb";
import { detailOf } from "@/lib/calls/call";
import { holdsMask } from "@/lib/calls/log-marks";
import { requireCall } from "@/lib/calls/require-call";
import type { Platform } from "@/lib/platform/platform";
import { artifactSchema } from "./artifacts";
import { mentionedIds } from "./mentioned-ids";

export const callArtifactSchema = artifactSchema.extend({
  media_type: z.string(),
  expires_at: z.string(),
  sensitive: z.boolean().describe("Its content is not given out."),
});

export type CallArtifact = z.output<typeof callArtifactSchema>;

export const listCallArtifacts = verb({
  access: "calls:read",
  input: z.object({ id: z.string() }),
  run: async (platform: Platform, _actor, { id }): Promise<{ items: CallArtifact[] }> => {
    const record = await requireCall(platform, id);
    const detail = detailOf(record);
    // Naming someone else's artifact in an input must not bring it into view.
    const owner = ownerKey({ agent: { id: record.callerId }, userId: record.userId } as Caller);
    const rows = await platform.db.artifact.findMany({
      where: { id: { in: mentionedIds(detail) }, owner, expiresAt: { gt: platform.now() } },
      omit: { sealed: true },
      orderBy: { expiresAt: "asc" },
    });
    // An upload carries no mark, but the values that the log masks may have been read from it.
    const isMasked = holdsMask(detail);
    return {
      items: rows.map((row) => ({
        id: row.id,
        name: row.name,
        size: row.size,
        media_type: row.mediaType,
        expires_at: row.expiresAt.toISOString(),
        sensitive: row.sensitive || isMasked,
      })),
    };
  },
});
