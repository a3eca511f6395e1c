import fc from "fast-check";
import { expect, test } from "vitest";
import { countOffers } from "./add-offers";

const skills = fc.subarray(["a", "b", "c", "d"]);
const search = fc.record({
  at: fc.integer({ min: 0, max: 3 * 3_600_000 }).map((ms) => new Date(ms)),
  agent: fc.constantFrom("shop", "desk"),
  offered: skills,
  chosen: skills,
});

function sum(rollups) {
  const sums = new Map();
  for (const { times, ...place } of rollups)
    sums.set(JSON.stringify(place), (sums.get(JSON.stringify(place)) ?? 0) + times);
  return new Map([...sums].filter(([, times]) => times !== 0));
}

test("choices that arrive one at a time add up to the counts of the finished searches", () => {
  fc.assert(
    fc.property(fc.array(search), (searches) => {
      const changes = searches.flatMap((each) => {
        const after = (choices) => [{ ...each, chosen: each.chosen.slice(0, choices) }];
        return [
          ...countOffers(after(0), []),
          ...each.chosen.flatMap((_, at) => countOffers(after(at + 1), after(at))),
        ];
      });
      expect(sum(changes)).toEqual(sum(countOffers(searches, [])));
    }),
    { seed: 7 },
  );
});
