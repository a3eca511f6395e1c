"use server";

import { serverAction } from "@/app/_server/perform";
import { dismissDemand } from "@/lib/insights/demand/dismiss-demand";
import { restoreDemand } from "@/lib/insights/demand/restore-demand";

export const dismissDemandAction = serverAction(dismissDemand);
export const restoreDemandAction = serverAction(restoreDemand);
