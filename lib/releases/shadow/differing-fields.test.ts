import fc from "fast-check";
import { expect, test } from "vitest";
import { differingFields } from "./differing-fields";

const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
const compare = (before, after, again = before) => [...differingFields({ before, after, again }, "o")];

test("with nothing that varies, two values differ somewhere exactly when they are not equal", () => {
  const check = (a, b) => {
    expect(compare(a, structuredClone(a))).toEqual([]);
    const found = compare(a, b);
    if (found.length === 0) expect(a).toEqual(b);
    expect(found.filter(({ likeness }) => likeness !== "differs")).toEqual([]);
  };
  fc.assert(fc.property(json, json, check), { seed: 7, numRuns: 500 });
});

test("differences are grouped by field, across a list's items", () => {
  const before = { at: "t1", id: 1, gone: 1, rows: [{ n: 1 }, { n: 2 }] };
  const after = { at: null, id: 1, extra: 1, rows: [{ n: 1 }, { n: 3 }, { n: 4 }] };
  expect(compare(before, after).map(({ key }) => key)).toEqual([
    "o.at (type)",
    "o.gone (removed)",
    "o.rows (length)",
    "o.rows[].n",
    "o.extra (added)",
  ]);
});

const at = (time) => `2026-03-01T${time}Z`;

test.each([
  [
    "a time",
    `Paid 5 at ${at("10:59:59")}`,
    `Paid 5 at ${at("11:00:01")}`,
    `Paid 5 at ${at("11:00:00")}`,
    "noise",
  ],
  [
    "an amount beside one",
    `Paid 5 at ${at("10:00:00")}`,
    `Paid 5 at ${at("10:00:02")}`,
    `Paid 500 at ${at("10:00:01")}`,
    "differs",
  ],
  ["a time that is hours off", at("10:00:00"), at("10:00:02"), at("15:00:01"), "differs"],
  ["a time as a number", 1_772_359_200_000, 1_772_359_200_020, 1_772_359_200_010, "noise"],
  ["an id", "/orders/ord_4f2a", "/orders/ord_91bc", "/orders/ord_77de", "noise"],
  ["the path before it", "/orders/ord_4f2a", "/orders/ord_91bc", "/refunds/ord_77de", "differs"],
  ["another kind of id", "ord_4f2a", "ord_91bc", "cus_77de", "unsure"],
  ["a rate", 1.07, 1.08, 107.5, "unsure"],
  [
    "free text",
    "Dear Ann, all is well. Pay 5.",
    "Dear Ann, fine. Pay 5.",
    "Dear Ann, so good. Pay 5.",
    "unsure",
  ],
  [
    "the end of free text",
    "Dear Ann, all is well. Pay 5.",
    "Dear Ann, fine. Pay 5.",
    "Dear Ann, so good. Pay 9.",
    "differs",
  ],
  [
    "the same in Chinese",
    "已付5元，单号A1B2C3D4",
    "已付5元，单号E5F6A7B8",
    "已退5元，单号C9D0E1F2",
    "differs",
  ],
])("where one version varies by itself: %s", (_case, before, again, after, likeness) => {
  expect(compare(before, after, again)).toEqual([{ key: "o", likeness }]);
});

test("a change to any word that stays the same is never noise", () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,6}$|^[1-9]\d{0,3}$/), { minLength: 1, maxLength: 8 });
  const check = (said, place, changed, ids) => {
    const sentence = (list, id) => list.toSpliced(place % (list.length + 1), 0, id).join(" ");
    const wrong = said.with(changed % said.length, `${said[changed % said.length]}0`);
    const [found] = compare(sentence(said, ids[0]), sentence(wrong, ids[1]), sentence(said, ids[2]));
    expect(found.likeness).toBe("differs");
  };
  const ids = fc.uniqueArray(fc.uuid(), { minLength: 3, maxLength: 3 });
  fc.assert(fc.property(words, fc.nat(), fc.nat(), ids, check), { seed: 11, numRuns: 300 });
});
