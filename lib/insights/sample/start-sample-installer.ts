import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { messageOf } from "@/lib/platform/failure";
import { repeat } from "@/lib/platform/repeat";
import type { ReleaseServices } from "@/lib/releases/services";
import { eraseSample } from "./erase-sample";
import { CUT_OFF, leaseFrom } from "./sample-status";
import { scoreSample } from "./score-sample";
import { playStory } from "./story/play-story";

const INSTALLER = systemActor("sample workspace");
const REPORT_MS = 500;

async function install(services: ReleaseServices, workId: string, stopping: AbortSignal): Promise<void> {
  const { db, log, now } = services;
  const where = { workId, state: "installing" };
  const superseded = new AbortController();
  let progress = 0;
  const stopReporting = repeat(log, "Reporting on the sample workspace", async () => {
    const { count } = await db.sampleWorkspace.updateMany({
      where,
      data: { progress, busyUntil: leaseFrom(now()) },
    });
    if (count === 0) superseded.abort();
    return REPORT_MS;
  });
  try {
    await eraseSample(services, INSTALLER);
    await playStory(services, AbortSignal.any([stopping, superseded.signal]), (share) => {
      progress = share;
    });
    await commitChange(services, INSTALLER, "skills", async ({ tx, revision }) => {
      await tx.sampleWorkspace.updateMany({ where, data: { state: "ready", progress: 1 } });
      // So that they are scored again, now with their history, and replicas take up the rollout that is under way.
      await tx.skill.updateMany({ where: { isSample: true }, data: { revision } });
    });
    await scoreSample(services, stopping).catch((error: unknown) =>
      log.debug({ err: error }, "The sample skills are left to be scored in the background"),
    );
  } catch (error) {
    if (!stopping.aborted) log.error({ err: error }, "Cannot install the sample workspace");
    const problem = stopping.aborted ? CUT_OFF : messageOf(error);
    await db.sampleWorkspace.updateMany({ where, data: { state: "failed", problem } });
  } finally {
    await stopReporting();
  }
}

/** Installs the sample workspace whenever it is asked for, unless another replica is first. Returns the function that stops it. */
export async function startSampleInstaller(services: ReleaseServices): Promise<() => Promise<void>> {
  const { db, changes, log, now } = services;
  const stopper = new AbortController();
  let working = Promise.resolve();

  async function takeRequest(): Promise<void> {
    if (stopper.signal.aborted) return;
    const [taken] = await db.sampleWorkspace.updateManyAndReturn({
      where: { state: "queued" },
      data: { state: "installing", busyUntil: leaseFrom(now()) },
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
