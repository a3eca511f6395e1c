"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { dismissDemand } from "@/lib/insights/demand/dismiss-demand";
import { restoreDemand } from "@/lib/insights/demand/restore-demand";

export async function dismissDemandAction(
  input: InputOf<typeof dismissDemand>,
): ResultOf<typeof dismissDemand> {
  return perform(dismissDemand, input);
}

export async function restoreDemandAction(
  input: InputOf<typeof restoreDemand>,
): ResultOf<typeof restoreDemand> {
  return perform(restoreDemand, input);
}
