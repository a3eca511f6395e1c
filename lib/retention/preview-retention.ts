import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { PAYLOAD_KINDS, PAYLOAD_STORES, type PayloadStore } from "./payload-stores";
import { cutoffOf, retentionSchema } from "./retention-days";

const EXACT_ROWS = 100_000;
const SAMPLE_PERCENT = 2;

const amountSchema = z.object({
  rows: z.int(),
  estimated: z.boolean().describe(`Above ${EXACT_ROWS} rows, the figure comes from a sample.`),
});

export const retentionPreviewSchema = retentionSchema.extend({
  before: z.string().describe("What is older than this would go."),
  deletes: z.array(amountSchema.extend({ kind: z.enum(PAYLOAD_KINDS) })),
});

export type RetentionPreview = z.output<typeof retentionPreviewSchema>;

async function countExpired(
  { pool, now }: Platform,
  { table, order, expired }: PayloadStore,
  cutoff: Date,
): Promise<z.output<typeof amountSchema>> {
  const count = async (source: string): Promise<number> =>
    (await pool.query<{ rows: number }>(`SELECT count(*)::int AS rows FROM ${source}`)).rows[0]?.rows ?? 0;
  const where = `WHERE ${expired(cutoff, now())}`;
  const rows = await count(
    `(SELECT FROM ${table} ${where} ORDER BY ${order} LIMIT ${EXACT_ROWS + 1}) AS found`,
  );
  if (rows <= EXACT_ROWS) return { rows, estimated: false };
  const sampled = await count(`${table} TABLESAMPLE SYSTEM (${SAMPLE_PERCENT}) ${where}`);
  const estimate = Math.max(rows, (sampled * 100) / SAMPLE_PERCENT);
  return { rows: Number(estimate.toPrecision(2)), estimated: true };
}

export const previewRetention = verb({
  access: "settings:manage",
  input: retentionSchema,
  run: async (platform: Platform, _actor, { retention_days }): Promise<RetentionPreview> => {
    const cutoff = cutoffOf(platform.now(), retention_days);
    const deletes: RetentionPreview["deletes"] = [];
    for (const kind of PAYLOAD_KINDS) {
      deletes.push({ kind, ...(await countExpired(platform, PAYLOAD_STORES[kind], cutoff)) });
    }
    return { retention_days, before: cutoff.toISOString(), deletes };
  },
});
