import { MINUTE_MS } from "@/lib/platform/time-range";

/** `note` says what the other side did, and holds no secret. */
export type Outcome = {
  delivered: boolean;
  note: string;
  /** Trying again would not help. */
  isFinal?: boolean;
  /** How long the receiver asked to be left alone. */
  waitMs?: number;
};

const PAUSES_MS = [10_000, 30_000, 2 * MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, 30 * MINUTE_MS];
const MAX_PAUSE_MS = Math.max(...PAUSES_MS);

export const MAX_ATTEMPTS = PAUSES_MS.length + 1;

/** The whole schedule fits into this. Only a stopped server or a paused destination makes a delivery older. */
export const GIVE_UP_MS = 75 * MINUTE_MS;

/** The pause after so many attempts, or undefined if the last one ended the delivery. */
export function pauseAfter(
  attempts: number,
  { delivered, isFinal, waitMs = 0 }: Outcome,
): number | undefined {
  const pause = PAUSES_MS[attempts - 1];
  if (delivered || isFinal || pause === undefined) return undefined;
  return Math.min(Math.max(pause, waitMs), MAX_PAUSE_MS);
}
