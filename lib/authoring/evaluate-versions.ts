import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { verb } from "@/lib/access/verb";
import { MAX_CASES } from "@/lib/evaluations/cases/case";
import { estimateEvaluation } from "@/lib/evaluations/estimate-evaluation";
import { orderSchema } from "@/lib/evaluations/order";
import { startEvaluation } from "@/lib/evaluations/start-evaluation";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { versionSchema } from "@/lib/skills/document";
import { getSkill } from "@/lib/skills/get-skill";

/** The console names saved versions, so that their files need not go to the browser and back. */
const input = orderSchema.extend({
  versions: z
    .array(z.object({ name: nameSchema, version: versionSchema }))
    .max(MAX_CASES)
    .default([]),
});

export type VersionsOrder = z.input<typeof input>;

async function withDocuments(
  services: RuntimeServices,
  actor: Actor,
  { versions, ...order }: z.output<typeof input>,
): Promise<z.input<typeof orderSchema>> {
  const candidates = [...order.candidates];
  for (const version of versions) candidates.push((await getSkill(services, actor, version)).document);
  return { ...order, candidates };
}

export const estimateVersions = verb({
  access: estimateEvaluation.access,
  scope: { agent: "agent" },
  input,
  run: async (services: RuntimeServices, actor, order) =>
    estimateEvaluation(services, actor, await withDocuments(services, actor, order)),
});

export const evaluateVersions = verb({
  access: startEvaluation.access,
  scope: { agent: "agent" },
  input,
  run: async (services: RuntimeServices, actor, order) =>
    startEvaluation(services, actor, await withDocuments(services, actor, order)),
});
