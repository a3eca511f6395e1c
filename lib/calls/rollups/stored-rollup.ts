import type { LatencyHistogram } from "@/lib/calls/latency";
import type { Rollup } from "./rollup";

/** One row's columns, or those of several rows joined by SUMMED_COLUMNS. */
export type StoredRollup = {
  calls: number;
  failures: number;
  outcomes: string;
  latency: Buffer;
  last_call: string;
};

export const STORED_COLUMNS = "calls, failures, outcomes, latency, last_call";

/** Postgres only joins the histograms. Adding them up is many times faster here than in SQL. */
export const SUMMED_COLUMNS = `sum(calls) AS calls, sum(failures) AS failures, string_agg(outcomes, ',') AS outcomes,
  string_agg(latency, '') AS latency, max(last_call COLLATE "C") AS last_call`;

/** SQL for the `start` column as RollupKey has it, and the other way. */
export const START_HOUR = "(extract(epoch FROM start) / 3600)::int";
export const timeOfHour = (hour: string): string => `to_timestamp(${hour} * 3600.0::float8)`;

/** A bucket in two bytes, then its count in four. */
const ENTRY_BYTES = 6;

export function packLatency(latency: LatencyHistogram): Buffer {
  const packed = Buffer.alloc(latency.size * ENTRY_BYTES);
  let end = 0;
  // In order, so that equal histograms are equal bytes.
  for (const [bucket, calls] of [...latency].sort(([one], [other]) => one - other)) {
    if (calls > 0) end = packed.writeUInt32LE(calls, packed.writeUInt16LE(bucket, end));
  }
  return packed.subarray(0, end);
}

function unpackLatency(packed: Buffer): LatencyHistogram {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const counts: number[] = [];
  for (let at = 0; at < packed.length; at += ENTRY_BYTES) {
    const bucket = view.getUint16(at, true);
    counts[bucket] = (counts[bucket] ?? 0) + view.getUint32(at + 2, true);
  }
  const latency: LatencyHistogram = new Map();
  counts.forEach((calls, bucket) => void latency.set(bucket, calls));
  return latency;
}

export function rollupFrom({ calls, failures, outcomes, latency, last_call }: StoredRollup): Rollup {
  const summed: Rollup["outcomes"] = {};
  for (const part of JSON.parse(`[${outcomes}]`) as Rollup["outcomes"][]) {
    for (const outcome in part) summed[outcome] = (summed[outcome] ?? 0) + (part[outcome] ?? 0);
  }
  return { calls, failures, outcomes: summed, latency: unpackLatency(latency), lastCall: last_call };
}
