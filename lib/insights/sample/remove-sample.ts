import { v7 as uuid } from "uuid";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { eraseSample } from "./erase-sample";
import { refuseIfNeeded } from "./refuse-if-needed";
import { leaseFrom, readStatus, refuseWhileBusy, type SampleStatus, statusOf } from "./sample-status";

const UNFINISHED = "Its removal did not finish.";

export const removeSample = verb({
  access: "settings:manage",
  input: z.object({}),
  run: async (services: RuntimeServices, actor): Promise<SampleStatus> => {
    const workId = uuid();
    await commitChange(services, actor, "sample", async ({ tx, at }) => {
      const status = await readStatus(tx, at);
      refuseWhileBusy(status);
      if (status.state === "none") throw new Refusal(404, "There is no sample workspace to remove.");
      await refuseIfNeeded(tx);
      await tx.sampleWorkspace.updateMany({ data: { workId, state: "removing", busyUntil: leaseFrom(at) } });
    });
    try {
      await eraseSample(services, actor);
    } catch (error) {
      const data = { state: "failed", problem: UNFINISHED };
      await services.db.sampleWorkspace.updateMany({ where: { workId }, data });
      throw error;
    }
    await commitChange(services, actor, "sample", async ({ tx, audit }) => {
      await tx.sampleWorkspace.deleteMany({ where: { workId } });
      audit({ action: "sample_workspace.removed", subject: "sample workspace" });
    });
    return statusOf(null, services.now());
  },
});
