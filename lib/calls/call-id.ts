import { randomUUID } from "node:crypto";

function timePart(at: Date): string {
  const hex = Math.max(0, at.getTime()).toString(16).padStart(12, "0");
  return `${hex.slice(0, 8)}-${hex.slice(8)}`;
}

/** A version 7 UUID, made from Node's pooled version 4, which is several times faster than a library's. */
export function newCallId(at: Date): string {
  return `${timePart(at)}-7${randomUUID().slice(15)}`;
}

/** Every call that started at or after `at` has a higher id than this. */
export function lowestIdAt(at: Date): string {
  return `${timePart(at)}-0000-0000-000000000000`;
}

export function timeOfCall(id: string): Date {
  return new Date(Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16));
}
