import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { say } from "@/lib/platform/message";
import { LIMITS } from "./limits";
import type { Job, Report, StartTurn, ThreadMessage, Turn } from "./protocol";
import { failed } from "./thread/explain-ending";
import { Guest } from "./thread/guest";
import { createMachine, type Machine } from "./thread/machine";
import { ResidentJob } from "./thread/resident-job";

const port = parentPort as MessagePort;
const jobs = new Map<number, ResidentJob>();

/** Made between turns, so that the next job does not wait for it. */
let spare: Guest | undefined;
let emptyMachine: Machine | undefined;

function startTurn(job: Job): StartTurn {
  return { type: "start", jobId: 0, job, cpuMs: 60_000, trialMs: undefined, cancelled: new Int32Array(1) };
}

/** V8 compiles on first use, which must not count against the first job's trial. */
async function warmUp(): Promise<void> {
  const files = { "main.ts": "export const run = async (list: number[]) => list.map((n) => n + 1).join();" };
  const sources = { files, shared: {} };
  const job: Job = { type: "code", sources, exportName: "run", argumentJson: "[1]", contextJson: "{}" };
  new ResidentJob(new Guest(await createMachine()), startTurn(job)).begin();
}

function holdsTooMuch(): boolean {
  let grownBytes = 0;
  for (const { guest } of jobs.values()) grownBytes += guest.machine.memory.grownBytes;
  return grownBytes > LIMITS.threadGrowthBytes;
}

/** A new machine costs far more than a new context, so one that ended cleanly and stayed small is used again. */
function recycle(guest: Guest): Machine | undefined {
  if (guest.machine.memory.grownBytes > 0) return undefined;
  try {
    guest.dispose();
    return guest.machine;
  } catch {
    return undefined;
  }
}

async function takeTurn(turn: Turn): Promise<void> {
  if (turn.type === "start") {
    jobs.set(turn.jobId, new ResidentJob(spare as Guest, turn));
    spare = undefined;
  }
  const job = jobs.get(turn.jobId) as ResidentJob;
  let report: Report = turn.type === "start" ? job.begin() : job.resume(turn.answers);
  // The total was within bounds before this turn, so this job is the one that grew.
  if (!report.outcome && holdsTooMuch()) {
    const message = say("sandbox.out_of_memory");
    report = { requests: [], outcome: failed("limit", message) };
  }
  if (report.outcome) jobs.delete(turn.jobId);
  port.postMessage(report);

  if (report.outcome?.type === "value") emptyMachine ??= recycle(job.guest);
  if (spare) return;
  spare = new Guest(emptyMachine ?? (await createMachine()));
  emptyMachine = undefined;
}

await warmUp();
spare = new Guest(await createMachine());
port.postMessage("ready");

for await (const [message] of on(port, "message") as AsyncIterable<[ThreadMessage]>) {
  if (message.type === "drop") jobs.delete(message.jobId);
  else await takeTurn(message);
}
