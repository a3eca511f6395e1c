import { z } from "zod";
import { type Caller, ownerKey } from "@/lib/access/caller";
import { verb } from "@/lib/access/verb";
import type { CallRecord } from "@/lib/calls/call";
import { asShownTo } from "@/lib/calls/privacy/as-shown-to";
import { wholeDetail } from "@/lib/calls/privacy/open-detail";
import { requireCall } from "@/lib/calls/require-call";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Platform } from "@/lib/platform/platform";
import { MASK } from "@/lib/platform/scrub";
import { artifactSchema, labelOf } from "./artifacts";
import { mentionedIds } from "./mentioned-ids";

export const callArtifactSchema = artifactSchema.extend({
  media_type: z.string(),
  expires_at: z.string(),
  sensitive: z.boolean().describe("Its name and content are given only with reveal=true."),
});

export type CallArtifact = z.output<typeof callArtifactSchema>;

/** With their names, which a private one must lose unless it is being revealed. */
export async function artifactsOf({ db, vault, now }: Platform, record: CallRecord): Promise<CallArtifact[]> {
  const detail = wholeDetail(vault, record);
  // Naming someone else's artifact in an input must not bring it into view.
  const owner = ownerKey({ agent: { id: record.callerId }, userId: record.userId } as Caller);
  const rows = await db.artifact.findMany({
    where: {
      id: { in: detail ? mentionedIds({ ...detail, ...detail.beside }) : [] },
      owner,
      expiresAt: { gt: now() },
    },
    omit: { sealed: true },
    orderBy: { expiresAt: "asc" },
  });
  return rows.map((row) => {
    const { name, mediaType } = labelOf(vault, row);
    return {
      id: row.id,
      name,
      size: row.size,
      media_type: mediaType,
      expires_at: row.expiresAt.toISOString(),
      // An upload carries no mark, but a private call may have read its values from it.
      sensitive: row.sensitive || record.isPrivate,
    };
  });
}

export const listCallArtifacts = verb({
  access: "calls:read",
  scope: { call: "id" },
  input: z.object({ id: z.string() }),
  run: async (services: ConnectorServices, actor, { id }): Promise<{ items: CallArtifact[] }> => {
    const artifacts = await artifactsOf(
      services,
      await asShownTo(services, actor, await requireCall(services, id)),
    );
    return {
      items: artifacts.map((each) => (each.sensitive ? { ...each, name: MASK, media_type: MASK } : each)),
    };
  },
});
