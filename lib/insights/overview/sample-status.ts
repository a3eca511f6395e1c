import { z } from "zod";
import type { Transaction } from "@/lib/platform/database/db";
import { Lease } from "@/lib/platform/lease";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";

const LEASE = "sample workspace";
export const CUT_OFF = inWords("sample.cut_off");

export const sampleStatusSchema = z.object({
  state: z.enum(["none", "installing", "ready", "removing", "failed"]),
  progress: z.number().describe("Of the install, from 0 to 1."),
  problem: z.string().nullable().describe("Why it failed. Install it again, or remove what is there."),
});

export type SampleStatus = z.output<typeof sampleStatusSchema>;

export const NO_SAMPLE: SampleStatus = { state: "none", progress: 0, problem: null };

type Row = Omit<SampleStatus, "state"> & { state: SampleStatus["state"] | "queued"; isLeased: boolean };

export function sampleLease(platform: Platform, workId: string): Lease {
  return new Lease(platform, LEASE, workId);
}

export async function readStatus(db: Transaction, now: Date): Promise<SampleStatus> {
  const [row] = await db.$queryRaw<Row[]>`
    SELECT state, progress, problem,
      EXISTS (SELECT FROM leases WHERE name = ${LEASE} AND expires_at > ${now}) AS "isLeased"
    FROM sample_workspace`;
  if (!row) return NO_SAMPLE;
  const { state, progress, problem, isLeased } = row;
  if (state === "ready" || state === "failed") return { state, progress, problem };
  if (!isLeased) return { state: "failed", progress, problem: CUT_OFF };
  return { state: state === "removing" ? "removing" : "installing", progress, problem };
}

/** Takes the lease for the next piece of work, and gives the state that it starts from. */
export async function takeOrRefuse(lease: Lease, tx: Transaction, now: Date): Promise<SampleStatus> {
  const status = await readStatus(tx, now);
  if (await lease.take(tx)) return status;
  throw new Refusal(409, "sample.busy", { state: status.state, retryAfterSeconds: 5 });
}
