import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { isOfOutcome, WRITES_UNKNOWN } from "@/lib/releases/evidence/difference-keys";
import type { Pair, PairDetail } from "@/lib/releases/evidence/pair";
import { fingerprintOf } from "@/lib/runtime/gates/fingerprint";
import type { RuntimeServices } from "@/lib/runtime/services";
import { boundKeys } from "./bound-keys";
import { isCutOff, settled } from "./compare-runs";
import { shownValue, sideOf } from "./pair-detail";
import type { Rematch } from "./rematch";
import type { ShadowRun } from "./run-shadow";
import { findDifferences } from "./second-look";
import { speedOf } from "./speed";

const MAX_NOISE = 25;

/** After a promotion it is the old version that reads for real, and what befalls it there is not the new one's fault. */
function isOldOnesTrouble(other: ShadowRun, differences: string[]): boolean {
  return differences.includes(WRITES_UNKNOWN) || (other.hasReadForReal && other.outcome === "failed");
}

/** Runs both versions on a live call, under the same conditions. Undefined for a pair that would prove nothing. */
export async function makePair(services: RuntimeServices, match: Rematch): Promise<Pair | undefined> {
  const { rollout, callId, sample } = match;
  const control = await match.control();
  if (!match.isFaithful(control)) return undefined;
  const other = await match.other(control);
  const found = await findDifferences(match, { control, other });
  if (!found || (match.liveIsNew && isOldOnesTrouble(other, found.differences))) return undefined;
  // What the other version did on data that has since changed is no outcome of this call.
  const isUnknown = found.differences.includes(WRITES_UNKNOWN) && !found.differences.some(isOfOutcome);
  const [old, next] = match.oldThenNew(
    control,
    isUnknown ? { ...other, outcome: control.outcome } : settled(other),
  );
  // A call that never reached either version's own rules is no evidence for them.
  const isTurnedAway = [old, next].every(
    ({ outcome, error }) => outcome === "refused" && error?.kind !== "business",
  );
  if (isTurnedAway && found.differences.length === 0) return undefined;

  const stored = (keys: string[]): string[] => [...new Set(keys.map((key) => storable(shorten(key, 200))))];
  const differences = boundKeys(stored(found.differences));

  const isWhole = old.outcome === "passed" && next.outcome === "passed" && !other.halt && !isCutOff(other);
  const speed = isWhole ? speedOf(old.ms, next.ms) : "tie";
  const detail = (): PairDetail => {
    const sides = match.oldThenNew(found.shown.control, found.shown.other);
    return {
      input: shownValue(sample.input),
      old: sideOf(sides[0]),
      new: sideOf(sides[1]),
      private: match.isPrivate,
    };
  };
  return {
    rolloutId: rollout.row.id,
    phase: rollout.phase,
    callId,
    inputKey: match.isEvidence(control) ? fingerprintOf(services, sample.input) : null,
    shadowed: true,
    oldPassed: old.outcome === "passed",
    newPassed: next.outcome === "passed",
    oldRefused: old.outcome === "refused",
    newRefused: next.outcome === "refused",
    differences,
    unrepeated: stored(found.unrepeated).filter((key) => differences.includes(key)),
    noise: stored(found.noise).slice(0, MAX_NOISE),
    blind: found.blind,
    oldMs: old.ms,
    newMs: next.ms,
    // Only a loss is timed again, and a win over a recording from another moment would offset a real one.
    speed: speed === "win" && other.hasReadForReal ? "tie" : speed,
    isTimedApart: other.hasReadForReal,
    detail: old.outcome !== next.outcome || differences.length > 0 || found.blind ? detail() : undefined,
  };
}
