import { z } from "zod";
import { can } from "@/lib/access/permissions";
import { verb } from "@/lib/access/verb";
import { canSendEmail } from "@/lib/calls/privacy/as-shown-to";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Prisma } from "@/lib/platform/database/db";
import { MASK } from "@/lib/platform/scrub";
import { plainText } from "@/lib/platform/text";
import { outlineSide } from "@/lib/releases/evidence/outline-side";
import type { PairDetail } from "@/lib/releases/evidence/pair";
import { DETAILS_PER_KIND } from "@/lib/releases/evidence/store-pairs";
import { requireTrial } from "@/lib/releases/find-trial";
import { whichPhase } from "./which-phase";

const KINDS = {
  difference: { differences: { isEmpty: false } },
  failure: { newPassed: false, OR: [{ oldPassed: true }, { oldRefused: true, newRefused: false }] },
  win: { oldPassed: false, oldRefused: false, newPassed: true },
  noise: { blind: true },
} satisfies Record<string, Prisma.RolloutPairWhereInput>;

export type SampleKind = keyof typeof KINDS;

const requestSchema = z.object({ operation: z.string(), params: z.unknown() });

const sideSchema = z.object({
  output: z.unknown().optional(),
  error: z.string().optional(),
  writes: z.array(requestSchema),
  unsent_read: requestSchema.optional().describe("The new read at which the run ended."),
  memory: z.unknown(),
  artifacts: z.unknown(),
  beside: z.unknown().optional(),
});

export const rolloutSampleSchema = z.object({
  call_id: z.string().describe("The live call."),
  at: z.string(),
  detail: z
    .object({ input: z.unknown(), old: sideSchema, new: sideSchema, private: z.boolean().optional() })
    .nullable()
    .describe(
      "Masked if it is private. Null for a canary's call, which ran on one version only, and once deleted.",
    ),
});

export type RolloutSample = { call_id: string; at: string; detail: PairDetail | null };

function shownPair(detail: PairDetail | undefined, hidesEmail: boolean): PairDetail | null {
  if (!detail || !(detail.private || hidesEmail)) return detail ?? null;
  return { input: MASK, old: outlineSide(detail.old), new: outlineSide(detail.new), private: true };
}

export const listRolloutSamples = verb({
  access: "calls:read",
  scope: { skill: "name" },
  input: whichPhase.extend({
    kind: z
      .enum(["difference", "failure", "win", "noise"])
      .default("difference")
      .describe(
        "failure: only the new version failed. win: only the old. noise: something varied that no rule can compare.",
      ),
    key: plainText(200).optional().describe("Only the pairs that have this difference."),
  }),
  run: async (services: ConnectorServices, actor, { phase, kind, key, ...which }) => {
    const { db, vault } = services;
    const { row, base, candidate } = await requireTrial(db, which);
    const hidesEmail =
      !can(actor.role, "outbox:read") &&
      [base, candidate].some((each) => each && canSendEmail(services, each.definition));
    const where = { rolloutId: row.id, phase, AND: [KINDS[kind], key ? { differences: { has: key } } : {}] };
    const latest = { orderBy: { callId: "desc" }, take: DETAILS_PER_KIND } as const;
    const detailed = await db.rolloutPair.findMany({
      where: { ...where, sealedDetail: { not: null } },
      ...latest,
    });
    const pairs = detailed.length > 0 ? detailed : await db.rolloutPair.findMany({ where, ...latest });
    return {
      items: pairs.map(
        ({ callId, at, sealedDetail }): RolloutSample => ({
          call_id: callId,
          at: at.toISOString(),
          detail: shownPair(vault.open<PairDetail>(sealedDetail ?? ""), hidesEmail),
        }),
      ),
    };
  },
});
