import stableStringify from "safe-stable-stringify";
import type { Routes } from "@/lib/connectors/shadow/route";
import type { PlacedDraw } from "@/lib/runtime/sandbox/protocol";
import { pairWrites } from "./compare-writes";
import type { ShadowRun } from "./run-shadow";

/** The ids and random numbers that show in what a run wrote and gave, in the order in which they first do. */
function shownDraws({ draws, writes, output, memory }: ShadowRun): PlacedDraw[] {
  const text = stableStringify([writes, output, memory]);
  return draws
    .flatMap((draw) => (draw.kind === "clock" ? [] : { draw, at: text.indexOf(String(draw.value)) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ draw }) => draw);
}

/**
 * A version that makes its ids in another order got each one's neighbour. This gives its draws with the values exchanged
 * so that they land where the live version's did. No two become equal, so it is a run that could really happen.
 * Undefined where there is nothing to exchange.
 */
export function matchIds(control: ShadowRun, other: ShadowRun, routes: Routes): PlacedDraw[] | undefined {
  const draws = other.draws.map((draw) => ({ ...draw }));
  const pairs = pairWrites(control.writes, other.writes, routes);
  const wanted = shownDraws({ ...control, writes: [...pairs.keys()] });
  const shown = shownDraws({ ...other, writes: [...pairs.values()], draws });
  if (wanted.length !== shown.length) return undefined;
  let hasChanged = false;
  for (const [index, draw] of shown.entries()) {
    const { kind, value } = wanted[index] as PlacedDraw;
    if (kind !== draw.kind || value === draw.value) continue;
    const holder = draws.find((each) => each.value === value);
    if (holder) holder.value = draw.value;
    draw.value = value;
    hasChanged = true;
  }
  return hasChanged ? draws : undefined;
}
