import type { Json } from "@/lib/platform/json";
import type { Phase } from "@/lib/skills/rollouts/rollout";

export type ShownRequest = { operation: string; params: Json };

export type PairSide = {
  output?: Json;
  error?: string;
  writes: ShownRequest[];
  /** The new read at which the run ended. */
  unsent_read?: ShownRequest;
  memory: Json;
  artifacts: Json;
  /** The blocks and headers that go with its output. */
  beside?: Json;
};

export type PairDetail = { input: Json; old: PairSide; new: PairSide; private?: boolean };

/** How the old and the new version did on one call. */
export type Pair = {
  rolloutId: string;
  phase: Phase;
  callId: string;
  /** Null where it may show a difference, but is no evidence of safety. */
  inputKey: string | null;
  /** False for a canary's pair, whose two calls had different inputs. */
  shadowed: boolean;
  oldPassed: boolean;
  newPassed: boolean;
  oldRefused: boolean;
  newRefused: boolean;
  differences: string[];
  unrepeated: string[];
  noise: string[];
  blind: boolean;
  oldMs: number;
  newMs: number;
  speed: "win" | "loss" | "tie";
  /** One version read for real, so its time is not from the moment of the other's recording. It is not stored. */
  isTimedApart?: boolean;
  detail?: PairDetail;
};
