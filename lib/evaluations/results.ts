import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import type { KnownCase } from "./cases/case";
import type { CaseRun } from "./choice";
import type { Plan } from "./plan";

export type Result = KnownCase & { runs: CaseRun[] };

/** The cases that have been run so far, in the plan's order. */
export async function readResults(
  { vault }: Pick<Platform, "vault">,
  db: Transaction,
  evaluationId: string,
  { cases }: Plan,
): Promise<Result[]> {
  const rows = await db.evaluationResult.findMany({ where: { evaluationId }, orderBy: { position: "asc" } });
  return rows.map(({ position, sealedRuns }) => ({
    ...(cases[position] as KnownCase),
    runs: vault.open<CaseRun[]>(sealedRuns) ?? [],
  }));
}
