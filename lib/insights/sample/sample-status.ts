import { z } from "zod";
import type { Prisma, Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";

/** How long work may go without a sign of life before it counts as cut off. */
export const LEASE_MS = 30_000;
export const CUT_OFF = "The server stopped before it had finished.";

export const sampleStatusSchema = z.object({
  state: z.enum(["none", "installing", "ready", "removing", "failed"]),
  progress: z.number().describe("Of the install, from 0 to 1."),
  problem: z.string().nullable().describe("Why it failed. Install it again, or remove what is there."),
});

export type SampleStatus = z.output<typeof sampleStatusSchema>;

export function leaseFrom(now: Date): Date {
  return new Date(now.getTime() + LEASE_MS);
}

export function statusOf(row: Prisma.SampleWorkspaceGetPayload<object> | null, now: Date): SampleStatus {
  if (!row) return { state: "none", progress: 0, problem: null };
  const { state, progress, problem, busyUntil } = row;
  if (state === "ready" || state === "failed") return { state, progress, problem };
  if (busyUntil <= now) return { state: "failed", progress, problem: CUT_OFF };
  return { state: state === "removing" ? "removing" : "installing", progress, problem };
}

export async function readStatus(db: Transaction, now: Date): Promise<SampleStatus> {
  return statusOf(await db.sampleWorkspace.findFirst(), now);
}

export function refuseWhileBusy({ state }: SampleStatus): void {
  if (state !== "installing" && state !== "removing") return;
  const doing = state === "installing" ? "installed" : "removed";
  throw new Refusal(409, `The sample workspace is being ${doing}. Wait for that: it takes under a minute.`, {
    retryAfterSeconds: 5,
  });
}
