import { latencyBucket } from "@/lib/calls/latency";
import type { Loggable } from "@/lib/calls/privacy/loggable";
import type { Findings } from "./findings";

/** What the rollups need of one live call that has ended. */
export type CallFacts = Findings & {
  id: string;
  /** Empty for a name that no skill has. */
  skill: string;
  version: string;
  agent: string;
  /** `succeeded`, or the kind of error. */
  outcome: string;
  bucket: number;
  /** How many calls these facts stand for, where that is not one. */
  times?: number;
};

export function factsOf(record: Loggable): CallFacts | undefined {
  if (record.origin !== "live" || !record.endedAt) return undefined;
  return {
    id: record.id,
    skill: record.version === null ? "" : record.skill,
    version: record.version ?? "",
    agent: record.agent,
    outcome: record.errorKind ?? record.status,
    bucket: latencyBucket(record.durationMs),
    ...record.findings,
  };
}
