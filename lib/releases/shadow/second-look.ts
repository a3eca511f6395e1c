import { isNewRead, isOfOutcome, isOfWrite, WRITES_UNKNOWN } from "@/lib/releases/evidence/difference-keys";
import { rulingOn } from "@/lib/releases/evidence/weigh-pairs";
import { compareRuns, type Runs } from "./compare-runs";
import type { Finding } from "./differing-fields";
import { matchIds } from "./match-ids";
import type { Rematch } from "./rematch";
import type { ShadowRun } from "./run-shadow";
import type { Likeness } from "./varying-parts";

export type Findings = {
  differences: string[];
  /** Those that showed in only one of the two tries. */
  unrepeated: string[];
  noise: string[];
  blind: boolean;
  /** The try to show. */
  shown: Runs;
  /** Every run that was made. */
  runs: ShadowRun[];
};

function keysOf(found: Finding[], ...wanted: Likeness[]): string[] {
  return [...new Set(found.flatMap(({ key, likeness }) => (wanted.includes(likeness) ? key : [])))];
}

/**
 * Runs the pair again, with whatever may have set the two apart made equal. A version that read for real saw a later
 * moment than the recording, so the live one then reads for real too, before it and after, which shows what varies.
 */
async function tryAgain(match: Rematch, first: Runs): Promise<Runs & { isRedealt: boolean }> {
  const stillClock = !match.readClockAlike(first.control, first.other);
  const draws = matchIds(first.control, first.other, match.routes);
  const readsAnew = first.other.hasReadForReal && !first.other.halt;
  const control = stillClock || readsAnew ? await match.control({ stillClock, readsAnew }) : first.control;
  const other = await match.other(control, { stillClock, draws });
  const again = readsAnew ? await match.control({ stillClock, readsAnew }) : undefined;
  return { control, other, again, isRedealt: stillClock || draws !== undefined };
}

/**
 * What two runs really differ in.
 * Undefined where the outside has changed so much since the call that a call which only read says nothing.
 */
export async function findDifferences(match: Rematch, first: Runs): Promise<Findings | undefined> {
  const seen = keysOf(compareRuns(first, match), "differs");
  const runs = [first.control, first.other];
  const once = (differences: string[]): Findings => ({
    differences,
    unrepeated: [],
    noise: [],
    blind: false,
    shown: first,
    runs,
  });
  if (seen.every((key) => rulingOn(key, match.rollout.row) || isNewRead(key))) return once(seen);

  let second = await tryAgain(match, first);
  runs.push(second.control, second.other, ...(second.again ? [second.again] : []));
  if (!match.isFaithful(second.control) || second.control.outcome !== first.control.outcome) {
    const { control } = second;
    const agrees = (other: ShadowRun): boolean =>
      keysOf(compareRuns({ control, other }, match), "differs").length === 0;
    if (agrees(first.other) && agrees(second.other))
      return first.control.writes.length > 0 ? once([WRITES_UNKNOWN]) : undefined;
    // Some reads cannot be made twice, as of a record that the live call went on to delete.
    second = { control: first.control, other: await match.other(first.control), isRedealt: false };
    runs.push(second.other);
  }

  const later = compareRuns(second, match);
  const repeated = keysOf(later, "differs");
  // What the live version itself now gives otherwise is the outside's doing.
  const sooner = compareRuns({ ...first, again: second.again && second.control }, match);
  const earlier = keysOf(sooner, "differs");
  // The data as it is now does not show what the new one would have written then. In the watch, that was really seen.
  const mayBeUnknown = !match.liveIsNew || repeated.length === 0;
  const unknown = mayBeUnknown && keysOf(sooner, "unsure").some(isOfWrite) ? [WRITES_UNKNOWN] : [];
  // What goes away once the draws are matched was their doing.
  const unexplained = second.isRedealt ? earlier.filter(isOfOutcome) : earlier;
  const differences = [...new Set([...unexplained, ...repeated, ...unknown])];
  return {
    differences,
    unrepeated: differences.filter((key) => !seen.includes(key) || !repeated.includes(key)),
    noise: keysOf(later, "noise", "unsure").filter((key) => !differences.includes(key)),
    blind: keysOf(later, "unsure").length > 0,
    shown: unexplained.length + unknown.length > 0 ? first : second,
    runs,
  };
}
