import { expect, test } from "vitest";
import { explainDifference, isNewWrite, isWithin } from "./difference-keys";

test.each([
  ["write POST shop /orders/{} (added)", true],
  ["write POST api.example.com /v1.2/pay (added)", true],
  ["write email mail (added)", true],
  ["write insert db public.notes (added)", true],
  ["write email mail: reply_to (added)", false],
  ["write POST shop /orders: body.note (added)", false],
  ["write POST shop.body.note (added)", false],
  ["write POST shop /orders (removed)", false],
])("whether %s is a whole new write", (key, expected) => {
  expect(isNewWrite(key)).toBe(expected);
});

test.each([
  ["output.total", "Its result differs", "output.total", "output.total"],
  ["output", "Its result differs", "output", undefined],
  ["output.rows (length)", "Its result has a list of another length", "output.rows", "output.rows"],
  ["write PUT shop /a: body.n", "What it writes differs", "PUT shop /a: body.n", "write PUT shop /a: body.n"],
  [
    "write POST shop /a.json (removed)",
    "It leaves out a write that the old version made",
    "POST shop /a.json",
    undefined,
  ],
  [
    "read GET shop /a (added)",
    "It wants a read that the old version has no step for",
    "GET shop /a",
    undefined,
  ],
  ["failure (timeout)", "It fails (timeout) where the old version answered", undefined, undefined],
])("%s is put into words", (key, meaning, subject, field) => {
  expect(explainDifference(key)).toEqual({ meaning, subject, field });
});

test("a field holds what is inside it, and no namesake", () => {
  const keys = ["o.rows", "o.rows[].n", "o.rows (length)", "o.rowsize"];
  expect(keys.map((key) => isWithin(key, "o.rows"))).toEqual([true, true, true, false]);
});
