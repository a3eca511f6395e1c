import type { KnownCase } from "@/lib/evaluations/cases/case";
import type { Asked, Setting } from "@/lib/evaluations/plan";
import type { Usage } from "@/lib/evaluations/usage";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import type { PublishedSkill } from "@/lib/routing/catalogue-skill";
import type { Wording } from "./wording";

export const STEPS = ["gathering", "studying", "proposing", "selecting", "reporting"] as const;

/** A writer sees only the first. The second picks among its proposals. The third judges the pick, once. */
export type Parts = Record<"propose" | "select" | "report", KnownCase[]>;

/** `gain` is known once its evaluation has ended. */
export type Round = { wording: Wording; evaluation: string; gain?: number };

export type State = {
  setting: Setting;
  /** As it was at the start. */
  skill: PublishedSkill;
  writer: Asked;
  runs: number;
  maxRounds: number;
  maxRequests: number;
  step: (typeof STEPS)[number];
  parts: Parts;
  /** The evaluation of the best wording so far, on the cases for proposing. */
  study?: string;
  /** How often the writer has been asked for a proposal, with or without result. */
  asked: number;
  rounds: Round[];
  /** Its place among the rounds. */
  best?: number;
  report?: string;
  writerUsage: Usage;
  outcome?: "better" | "nothing_better";
  /** Why it ended as it did. */
  summary?: string;
  isStopped?: true;
  /** The version that it was saved as. */
  draft?: string;
};

export function openState(
  { vault }: Pick<Platform, "vault">,
  { sealedState }: { sealedState: string },
): State {
  const state = vault.open<State>(sealedState);
  if (!state) throw new Refusal(404, "evaluation.unreadable");
  return state;
}

export function bestWording({ rounds, best }: State): Wording | undefined {
  return best === undefined ? undefined : rounds[best]?.wording;
}
