import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { storable } from "@/lib/platform/text";
import type { Plan } from "./plan";
import { readResults } from "./results";
import { tallyResults } from "./tally";

/** With an `error` it has failed, and keeps the results so far. False if it had ended already. */
export async function endEvaluation(
  platform: Pick<Platform, "vault" | "now">,
  tx: Transaction,
  id: string,
  { error, isStopped }: { error?: string | undefined; isStopped?: boolean } = {},
): Promise<boolean> {
  const { count } = await tx.evaluation.updateMany({
    where: { id, status: "running" },
    data: {
      status: error ? "failed" : "done",
      error: error && storable(error),
      isStopped,
      endedAt: platform.now(),
    },
  });
  if (count === 0) return false;
  const { sealedPlan } = await tx.evaluation.findUniqueOrThrow({
    where: { id },
    select: { sealedPlan: true },
  });
  const plan = platform.vault.open<Plan>(sealedPlan);
  const tally = tallyResults(plan ?? { changes: [] }, plan ? await readResults(platform, tx, id, plan) : []);
  await tx.evaluation.update({ where: { id }, data: { tally: JSON.stringify(tally) }, select: { id: true } });
  return true;
}
