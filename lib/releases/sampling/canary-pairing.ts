import type { Pair } from "@/lib/releases/evidence/pair";

export type CanaryCall = { callId: string; passed: boolean; refused: boolean; ms: number };

const UNUSED_KEPT = 100;

/** Pairs each canary call with the latest stable call that has no partner yet. */
export class CanaryPairing {
  readonly #unused = new Map<string, CanaryCall[]>();

  noteStable(rolloutId: string, call: CanaryCall): void {
    const unused = this.#unused.get(rolloutId) ?? [];
    if (unused.push(call) > UNUSED_KEPT) unused.shift();
    this.#unused.set(rolloutId, unused);
  }

  /** Forgets the calls of every other rollout. */
  keepOnly(rolloutIds: Set<string>): void {
    for (const id of this.#unused.keys()) if (!rolloutIds.has(id)) this.#unused.delete(id);
  }

  /** The two had different inputs, so only their failures compare. */
  pair(rolloutId: string, canary: CanaryCall, inputKey: string): Pair | undefined {
    const stable = this.#unused.get(rolloutId)?.pop();
    return (
      stable && {
        rolloutId,
        phase: "staging",
        callId: canary.callId,
        inputKey,
        shadowed: false,
        oldRefused: stable.refused,
        newRefused: canary.refused,
        oldPassed: stable.passed,
        newPassed: canary.passed,
        differences: [],
        unrepeated: [],
        noise: [],
        blind: false,
        oldMs: stable.ms,
        newMs: canary.ms,
        speed: "tie",
      }
    );
  }
}
