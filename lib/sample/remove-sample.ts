import { v7 as uuid } from "uuid";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import {
  NO_SAMPLE,
  type SampleStatus,
  sampleLease,
  takeOrRefuse,
} from "@/lib/insights/overview/sample-status";
import { inWords } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { eraseSample } from "./erase-sample";
import { refuseIfNeeded } from "./refuse-if-needed";

const UNFINISHED = inWords("sample.removal_unfinished");

export const removeSample = verb({
  access: "settings:manage",
  input: z.object({}),
  run: async (services: RuntimeServices, actor): Promise<SampleStatus> => {
    const workId = uuid();
    const lease = sampleLease(services, workId);
    await commitChange(services, actor, "sample", async ({ tx, at }) => {
      const status = await takeOrRefuse(lease, tx, at);
      if (status.state === "none") throw new Refusal(404, "sample.not_found");
      await refuseIfNeeded(tx);
      await tx.sampleWorkspace.updateMany({ data: { workId, state: "removing" } });
    });
    lease.hold();
    try {
      await eraseSample(services, actor, lease);
      await commitChange(services, actor, "sample", async ({ tx, audit }) => {
        await lease.fence(tx);
        await tx.sampleWorkspace.deleteMany();
        await lease.end(tx);
        audit({ action: "sample_workspace.removed", subject: "sample workspace" });
      });
    } finally {
      // After a whole removal the lease has ended, and this writes nothing.
      await lease.release((tx) =>
        tx.sampleWorkspace.updateMany({ data: { state: "failed", problem: UNFINISHED } }),
      );
    }
    return NO_SAMPLE;
  },
});
