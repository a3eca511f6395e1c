import { type RolloutRow, WATCH_MS } from "./rollout";

export function promoted(row: RolloutRow, reason: string, at: Date): RolloutRow {
  const watchUntil = row.baseVersion ? new Date(at.getTime() + WATCH_MS) : null;
  return { ...row, state: "promoted", reason, endedAt: at, verdictAt: at, watchUntil, passedGate: false };
}

export function rolledBack(row: RolloutRow, reason: string, at: Date): RolloutRow {
  return { ...row, state: "rolled_back", reason, endedAt: at, verdictAt: at, watchUntil: null };
}

/** Nobody judged it, so it has no verdict. */
export function superseded(row: RolloutRow, reason: string, at: Date, by: string | null): RolloutRow {
  return { ...row, state: "superseded", reason, endedAt: at, verdictAt: null, supersededBy: by };
}
