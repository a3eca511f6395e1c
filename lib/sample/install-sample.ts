import { v7 as uuid } from "uuid";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import {
  readStatus,
  type SampleStatus,
  sampleLease,
  takeOrRefuse,
} from "@/lib/insights/overview/sample-status";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { refuseIfNeeded } from "./refuse-if-needed";

/** Only asks for it. The first replica to hear of that does the work, in `startSampleInstaller`. */
export const installSample = verb({
  access: "settings:manage",
  input: z.object({}),
  run: (platform: Platform, actor): Promise<SampleStatus> =>
    commitChange(platform, actor, "sample", async ({ tx, at, audit }) => {
      const workId = uuid();
      const status = await takeOrRefuse(sampleLease(platform, workId), tx, at);
      if (status.state === "ready") {
        throw new Refusal(409, "sample.installed");
      }
      // What a failed install left is removed first.
      await refuseIfNeeded(tx);
      const queued = { workId, state: "queued", progress: 0, problem: null };
      await tx.sampleWorkspace.upsert({ where: { id: 1 }, create: queued, update: queued });
      audit({ action: "sample_workspace.requested", subject: "sample workspace" });
      return readStatus(tx, at);
    }),
});
