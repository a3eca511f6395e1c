import { z } from "zod";
import { allowReveal } from "@/lib/access/allow-reveal";
import { verb } from "@/lib/access/verb";
import { asShownTo } from "@/lib/calls/privacy/as-shown-to";
import { requireCall } from "@/lib/calls/require-call";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Refusal } from "@/lib/platform/refusal";
import { ARTIFACT_DAYS } from "./artifacts";
import { artifactsOf, type CallArtifact } from "./list-call-artifacts";

export const getCallArtifact = verb({
  access: "calls:read",
  scope: { call: "id" },
  input: z.object({
    id: z.string(),
    artifact_id: z.string(),
    reveal: z.stringbool().optional().describe("For a private artifact. It is audited."),
  }),
  run: async (
    services: ConnectorServices,
    actor,
    { id, artifact_id, reveal },
  ): Promise<CallArtifact & { base64: string }> => {
    const record = await asShownTo(services, actor, await requireCall(services, id));
    const artifact = (await artifactsOf(services, record)).find((item) => item.id === artifact_id);
    if (artifact?.sensitive) {
      if (!reveal) throw new Refusal(403, "artifact.private");
      await allowReveal(services, actor, { call_id: record.id, skill: record.skill, part: "artifact" });
    }
    const row = artifact && (await services.db.artifact.findUnique({ where: { id: artifact.id } }));
    const bytes = row && services.vault.openBytes(row.sealed);
    if (!artifact || !bytes) {
      throw new Refusal(404, "artifact.not_of_call", { days: ARTIFACT_DAYS });
    }
    return { ...artifact, base64: Buffer.from(bytes).toString("base64") };
  },
});
