import type { OpenState, RolloutRow, Terms } from "./rollout";

export type Ruling = "accept" | "ignore" | "reopen";

export type ChannelsMoved = {
  type: "channels_moved";
  stable: string | null;
  staging: string | null;
  isArchived: boolean;
  /** Its team has a second person approve each publish. */
  isReviewed?: boolean;
  /** Whether two versions differ in wording at most. */
  behavesAlike: (one: string, other: string) => boolean;
  /** For the rollout that this may start. */
  newId: string;
};

/** Whoever sends `promoted` or `rolled_back` moves the stable channel next, in the same change. */
export type EventOfOne = { id: string } & (
  | { type: "judged"; state: OpenState; isProven: boolean }
  | { type: "terms_set"; terms: Partial<Terms> }
  | { type: "ruled"; ruling: Ruling; keys: string[]; newReads: string[] }
  | { type: "promoted"; reason: string; passedGate: boolean; accepts: string[] }
  | { type: "rejected"; reason: string }
  | { type: "rolled_back"; reason: string }
);

/** All that can happen to the rollouts of one skill. */
export type RolloutEvent = ChannelsMoved | { type: "archived" } | { type: "next_in_shadow" } | EventOfOne;

export type Occasion = { skill: { id: string; name: string }; at: Date; by: string };

export type Effect =
  | { type: "empty_staging"; keepsAsDraft: boolean }
  | { type: "discard_canary_pairs"; id: string }
  | { type: "discard_pairs_at_reads"; id: string; reads: string[] }
  | { type: "audit_superseded"; row: RolloutRow };

/** A rollout that did not change is the same object as before. */
export type Outcome = { rollouts: RolloutRow[]; effects: Effect[] };
