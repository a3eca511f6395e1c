import { isDeepStrictEqual } from "node:util";
import { omitBy } from "es-toolkit";
import { sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { afterArchiving, afterChannelsMoved } from "./after-channels";
import { promoted, rolledBack } from "./endings";
import type { Effect, EventOfOne, Occasion, Outcome, RolloutEvent } from "./events";
import { demandStaged, phaseOf, type RolloutRow, termsOf } from "./rollout";

const MAX_RULINGS = 1_000;

type Step = [RolloutRow, ...Effect[]];
type Of<Type> = Extract<EventOfOne, { type: Type }>;

function judged(row: RolloutRow, { state, isProven }: Of<"judged">, at: Date): Step {
  if (row.endedAt) return [row];
  const verdictAt = state === row.state ? row.verdictAt : at;
  return [{ ...row, state, verdictAt, provenAt: isProven ? (row.provenAt ?? at) : null }];
}

function termsSet(row: RolloutRow, { terms }: Of<"terms_set">): Step {
  const next = { ...row, ...omitBy(terms, (value) => value === undefined) };
  if (isDeepStrictEqual(termsOf(next), termsOf(row))) return [row];
  if (!row.baseVersion && next.mode !== "shadow") {
    throw invalidInput([sayAt("mode", "rollout.no_stable")]);
  }
  const unproven = { ...next, provenAt: null };
  const leavesCanary = next.mode === "shadow" && row.mode !== "shadow";
  return leavesCanary ? [unproven, { type: "discard_canary_pairs", id: row.id }] : [unproven];
}

function ruled(row: RolloutRow, { ruling, keys, newReads }: Of<"ruled">, at: Date): Step {
  if (!phaseOf(row, at)) throw new Refusal(409, "rollout.over", { reason: row.reason });
  if (ruling === "ignore" && newReads.length > 0) {
    throw new Refusal(422, "rollout.read_not_ignorable");
  }
  const after = (list: string[], adds: boolean): string[] =>
    adds ? [...new Set([...list, ...keys])] : list.filter((key) => !keys.includes(key));
  const accepted = after(row.accepted, ruling === "accept");
  const ignored = after(row.ignored, ruling === "ignore");
  if (ruling !== "reopen" && accepted.length + ignored.length > MAX_RULINGS) {
    throw new Refusal(422, "rollout.too_many_rulings", { max: MAX_RULINGS });
  }
  const next = { ...row, accepted, ignored };
  return ruling === "accept" && newReads.length > 0
    ? [next, { type: "discard_pairs_at_reads", id: row.id, reads: newReads }]
    : [next];
}

function stepOf(row: RolloutRow, event: EventOfOne, { skill, at }: Occasion): Step {
  switch (event.type) {
    case "judged":
      return judged(row, event, at);
    case "ruled":
      return ruled(row, event, at);
    case "terms_set":
      demandStaged({ skill, row });
      return termsSet(row, event);
    case "promoted": {
      demandStaged({ skill, row });
      const accepted = [...new Set([...row.accepted, ...event.accepts])];
      return [{ ...promoted(row, event.reason, at), passedGate: event.passedGate, accepted }];
    }
    case "rejected":
      demandStaged({ skill, row });
      return [
        { ...row, state: "rejected", reason: event.reason, endedAt: at, verdictAt: at },
        { type: "empty_staging", keepsAsDraft: false },
      ];
    case "rolled_back":
      if (row.state !== "promoted" || !row.baseVersion) throw nothingToUndo(row);
      return [rolledBack(row, event.reason, at)];
  }
}

export function nothingToUndo({ version }: RolloutRow): Refusal {
  return new Refusal(409, "rollout.nothing_to_undo", { version });
}

/**
 * The state machine: what one event makes of a skill's rollouts, given oldest first. It reads and writes nothing.
 * It throws a `Refusal` for an event that their state does not allow.
 */
export function transition(rollouts: RolloutRow[], event: RolloutEvent, occasion: Occasion): Outcome {
  if (event.type === "channels_moved") return afterChannelsMoved(rollouts, event, occasion);
  if (event.type === "archived") return afterArchiving(rollouts, occasion);
  if (event.type === "next_in_shadow") {
    const last = rollouts.at(-1);
    return {
      rollouts: rollouts.map((row) => (row === last ? { ...row, nextInShadow: true } : row)),
      effects: [],
    };
  }
  const row = rollouts.find(({ id }) => id === event.id);
  if (!row) throw new Refusal(404, "rollout.unknown_id", { name: occasion.skill.name, id: event.id });
  const [next, ...effects] = stepOf(row, event, occasion);
  const isSame = isDeepStrictEqual(next, row);
  return { rollouts: rollouts.map((each) => (each === row && !isSame ? next : each)), effects };
}
