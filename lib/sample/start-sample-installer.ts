import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { CUT_OFF, sampleLease } from "@/lib/insights/overview/sample-status";
import { messageOf } from "@/lib/platform/failure";
import type { ReleaseServices } from "@/lib/releases/services";
import { eraseSample } from "./erase-sample";
import { scoreSample } from "./score-sample";
import { playStory } from "./story/play-story";

const INSTALLER = systemActor("sample workspace");
const REPORT_MS = 500;

async function install(services: ReleaseServices, workId: string, stopping: AbortSignal): Promise<void> {
  const { log, background } = services;
  const lease = sampleLease(services, workId);
  let progress = 0;
  // Each report also renews the lease.
  const stopReporting = background.repeat("Reporting on the sample workspace", async () => {
    if (!lease.lost.aborted) await lease.write((tx) => tx.sampleWorkspace.updateMany({ data: { progress } }));
    return REPORT_MS;
  });
  try {
    await eraseSample(services, INSTALLER, lease);
    await playStory(services, AbortSignal.any([stopping, lease.lost]), (share) => {
      progress = share;
    });
    await stopReporting();
    await commitChange(services, INSTALLER, "skills", async ({ tx, revision }) => {
      await lease.fence(tx);
      await tx.sampleWorkspace.updateMany({ data: { state: "ready", progress: 1 } });
      // So that they are scored again, now with their history, and replicas take up the rollout that is under way.
      await tx.skill.updateMany({ where: { isSample: true }, data: { revision } });
      await lease.end(tx);
    });
    await scoreSample(services, stopping).catch((error: unknown) =>
      log.debug({ err: error }, "The sample skills are left to be scored in the background"),
    );
  } catch (error) {
    if (!stopping.aborted) log.error({ err: error }, "Cannot install the sample workspace");
    const problem = stopping.aborted ? CUT_OFF : messageOf(error);
    await stopReporting();
    await lease.release((tx) => tx.sampleWorkspace.updateMany({ data: { state: "failed", problem } }));
  }
}

/** Installs the sample workspace whenever it is asked for, unless another replica is first. Returns the function that stops it. */
export async function startSampleInstaller(services: ReleaseServices): Promise<() => Promise<void>> {
  const { db, changes, log } = services;
  const stopper = new AbortController();
  let working = Promise.resolve();

  async function takeRequest(): Promise<void> {
    if (stopper.signal.aborted) return;
    const [taken] = await db.sampleWorkspace.updateManyAndReturn({
      where: { state: "queued" },
      data: { state: "installing" },
    });
    if (taken) await install(services, taken.workId, stopper.signal);
  }

  // The feed must not wait for the work, which itself waits for the feed.
  await changes.follow("sample", async () => {
    working = working
      .then(takeRequest)
      .catch((error: unknown) => log.error({ err: error }, "Cannot install the sample workspace"));
  });
  return () => {
    stopper.abort();
    return working;
  };
}
