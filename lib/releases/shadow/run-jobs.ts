import { setMaxListeners } from "node:events";
import { difference, differenceBy, partition, uniqBy } from "es-toolkit";
import { isNewRead } from "@/lib/releases/evidence/difference-keys";
import { recordPairs } from "@/lib/releases/record-pairs";
import { readSamples } from "@/lib/releases/sampling/sample-store";
import type { ReleaseServices } from "@/lib/releases/services";
import { makePair } from "./make-pair";
import { Rematch } from "./rematch";
import { type MadePair, retime } from "./retime";
import type { ShadowJob } from "./shadow-queue";
import { warmUp } from "./shadow-sandbox";

/** The runs that ended at a read which was accepted while they ran. They can now be made in full. */
function acceptedMeanwhile({ rollouts }: ReleaseServices, made: MadePair[]): ShadowJob[] {
  const accepted = new Map(rollouts.all().map(({ row }) => [row.id, row.accepted]));
  return made.flatMap(({ pair: { rolloutId, phase, callId, differences }, match }) => {
    const added = difference(accepted.get(rolloutId) ?? [], match.rollout.row.accepted);
    return differences.some((key) => isNewRead(key) && added.includes(key))
      ? { rolloutId, phase, callId }
      : [];
  });
}

/** Says how many were still wanted. Rejects as soon as the server is stopping, so that the jobs go back to the queue. */
export async function runJobs(
  services: ReleaseServices,
  jobs: ShadowJob[],
  stopping: AbortSignal,
): Promise<number> {
  // The replica that queued them may have known of a rollout before this one did.
  await services.changes.sync();
  const active = new Map(services.rollouts.all().map((rollout) => [rollout.row.id, rollout]));
  const wanted = jobs.filter(({ rolloutId, phase }) => active.get(rolloutId)?.phase === phase);
  // The rest of an ended rollout's backlog would hold up the next one.
  const stale = jobs.find((job) => !wanted.includes(job));
  if (stale) await services.shadowJobs.drop({ rolloutId: stale.rolloutId, phase: stale.phase });
  if (wanted.length === 0) return 0;
  const callIds = wanted.map(({ callId }) => callId);
  const samples = await readSamples(services, callIds);
  // A call can be queued twice, and a second run would make its real reads again.
  const paired = await services.db.rolloutPair.findMany({
    where: { rolloutId: { in: wanted.map(({ rolloutId }) => rolloutId) }, callId: { in: callIds } },
    select: { rolloutId: true, phase: true, callId: true, differences: true },
  });
  const whole = paired.filter(({ differences }) => !differences.some(isNewRead));
  const nameOf = (job: Omit<(typeof paired)[number], "differences">): string =>
    `${job.rolloutId} ${job.phase} ${job.callId}`;
  const due = differenceBy(uniqBy(wanted, nameOf), whole, nameOf);
  const rollouts = [...new Set(wanted.flatMap(({ rolloutId }) => active.get(rolloutId) ?? []))];
  // Every run of the batch listens to it.
  setMaxListeners(0, stopping);
  await warmUp(services, rollouts, stopping);
  const run = async ({ rolloutId, callId }: ShadowJob): Promise<MadePair[]> => {
    const [rollout, sample] = [active.get(rolloutId), samples.get(callId)];
    if (!rollout?.base || !sample) return [];
    const match = new Rematch(services, { ...rollout, base: rollout.base }, { callId, sample }, stopping);
    const pair = await makePair(services, match);
    return pair ? [{ pair, match }] : [];
  };
  const made = (await Promise.all(due.map(run))).flat();
  const [slow, others] = partition(made, ({ pair }) => pair.speed === "loss");
  const retimed = await retime(slow);
  await recordPairs(services, [...others.map(({ pair }) => pair), ...retimed]);
  await services.shadowJobs.add(acceptedMeanwhile(services, made));
  return wanted.length;
}
