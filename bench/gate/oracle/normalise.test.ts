import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/platform/time-range";
import { normalise } from "./normalise";

function invoice({ at = Date.now(), euros = 12, days = 30, id = randomUUID(), answered = id } = {}) {
  const due = at + days * DAY_MS + Math.floor(Math.random() * 2_000);
  const effects = [{ text: `Pay ${euros} EUR for ${id} by ${new Date(due).toISOString()}` }, { due }];
  return normalise({ invoice: answered }, Math.random() < 0.5 ? effects : effects.reverse(), {
    at,
    input: {},
  });
}

test("two runs read alike, whatever their clocks, their new ids and the order of their effects", () => {
  for (let hours = 0; hours < 20; hours++)
    expect(invoice({ at: Date.now() + hours * 3_600_000 })).toEqual(invoice());
});

test.each([{ euros: 1_200 }, { days: 31 }, { answered: randomUUID() }])(
  "a wrong value shows: %j",
  (wrong) => {
    expect(invoice(wrong)).not.toEqual(invoice());
  },
);

test("an id that the caller gave is not taken for a new one", () => {
  const [at, input] = [Date.now(), { order: randomUUID() }];
  expect(normalise(input.order, [], { at, input })).not.toEqual(normalise(randomUUID(), [], { at, input }));
});
