import { inWords } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { promoted, rolledBack, superseded } from "./endings";
import type { ChannelsMoved, Effect, Occasion, Outcome } from "./events";
import { keptTerms, phaseOf, type RolloutRow } from "./rollout";

function auditsOf(before: RolloutRow[], after: RolloutRow[]): Effect[] {
  const ended = after.filter((row) => row.state === "superseded" && !before.includes(row));
  return ended.map((row) => ({ type: "audit_superseded", row }));
}

/** The watch is over a behaviour, so it outlasts a change of wording. */
function whileWatched(
  row: RolloutRow,
  { stable, behavesAlike }: ChannelsMoved,
  { at, by }: Occasion,
): RolloutRow {
  if (stable && stable !== row.baseVersion && behavesAlike(stable, row.version)) return row;
  if (stable && behavesAlike(stable, row.baseVersion))
    return rolledBack(row, inWords("rollout.rolled_back", { by }), at);
  return { ...row, watchUntil: null };
}

function whileStaged(row: RolloutRow, event: ChannelsMoved, { at, by }: Occasion): RolloutRow {
  const { stable, staging, newId } = event;
  if (stable === row.version) return promoted(row, inWords("rollout.promoted", { by }), at);
  if (!staging || staging === stable) return superseded(row, inWords("rollout.left_staging"), at, null);
  const hasSameBase = (stable ?? "") === row.baseVersion;
  if (hasSameBase && staging === row.version) return row;
  const reason = hasSameBase
    ? inWords("rollout.replaced", { staging })
    : inWords("rollout.rebased", { stable, staging });
  return superseded(row, reason, at, newId);
}

/** New wording does not make a new version of one that was rolled back. */
function wasRolledBack(
  earlier: RolloutRow[],
  version: string,
  { stable, behavesAlike }: ChannelsMoved,
): boolean {
  const changesBehaviour = !stable || !behavesAlike(version, stable);
  return earlier.some(
    (row) =>
      (row.state === "rolled_back" || row.wasRolledBack) &&
      (row.version === version || (changesBehaviour && behavesAlike(row.version, version))),
  );
}

function started(
  earlier: RolloutRow[],
  version: string,
  event: ChannelsMoved,
  { skill, at }: Occasion,
): RolloutRow {
  // The latest staging must sort last, even if this replica's clock is behind.
  const startedAt = new Date(Math.max(at.getTime(), (earlier.at(-1)?.startedAt.getTime() ?? 0) + 1));
  return {
    id: event.newId,
    skillId: skill.id,
    baseVersion: event.stable ?? "",
    version,
    ...keptTerms(earlier.at(-1), event.stable !== null, event.isReviewed),
    nextInShadow: false,
    state: "collecting",
    reason: "",
    startedAt,
    endedAt: null,
    verdictAt: null,
    provenAt: null,
    watchUntil: null,
    supersededBy: null,
    passedGate: false,
    wasRolledBack: wasRolledBack(earlier, version, event),
    accepted: [],
    ignored: [],
  };
}

/** Ends the rollouts that the channels no longer match, and starts one for a staged version that has none. */
export function afterChannelsMoved(before: RolloutRow[], event: ChannelsMoved, occasion: Occasion): Outcome {
  const { stable, staging, isArchived } = event;
  if (isArchived && staging) {
    throw new Refusal(409, "rollout.archived", { name: occasion.skill.name });
  }
  const rollouts = before.map((row) => {
    const phase = phaseOf(row, occasion.at);
    if (!phase) return row;
    return phase === "watch" ? whileWatched(row, event, occasion) : whileStaged(row, event, occasion);
  });
  if (staging && staging !== stable && rollouts.every(({ endedAt }) => endedAt))
    rollouts.push(started(rollouts, staging, event, occasion));
  return { rollouts, effects: auditsOf(before, rollouts) };
}

/** Staging is emptied too, so that bringing the skill back promotes nothing. */
export function afterArchiving(before: RolloutRow[], { at }: Occasion): Outcome {
  const rollouts = before.map((row) => {
    const phase = phaseOf(row, at);
    if (!phase) return row;
    return phase === "watch"
      ? { ...row, watchUntil: null }
      : superseded(row, inWords("rollout.ended_by_archiving"), at, null);
  });
  return {
    rollouts,
    effects: [...auditsOf(before, rollouts), { type: "empty_staging", keepsAsDraft: true }],
  };
}
