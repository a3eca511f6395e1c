import { expect, test } from "vitest";
import { explainDifference, isNewWrite, isWithin } from "./difference-keys";

test.each([
  ["write POST shop /orders/{} (added)", true],
  ["write POST api.example.com /v1.2/pay (added)", true],
  ["write email mail (added)", true],
  ["write insert db public.notes (added)", true],
  ["write email mail.reply_to (added)", false],
  ["write POST shop.body.note (added)", false],
  ["write POST shop /orders (removed)", false],
])("whether %s is a whole new write", (key, expected) => {
  expect(isNewWrite(key)).toBe(expected);
});

test.each([
  ["output.total", "Its result differs", "output.total", true],
  ["output", "Its result differs", "output", false],
  ["output.rows (length)", "Its result has a list of another length", "output.rows", true],
  ["write POST shop.body.amount", "What it writes differs", "write POST shop.body.amount", true],
  [
    "write POST shop /a.json (removed)",
    "It leaves out a write that the old version made",
    "POST shop /a.json",
    false,
  ],
  ["read GET shop /a (added)", "It wants a read that the old version has no step for", "GET shop /a", false],
  ["failure (timeout)", "It fails (timeout) where the old version answered", undefined, false],
])("%s is put into words", (key, meaning, subject, isField) => {
  expect(explainDifference(key)).toEqual({ meaning, subject, isField });
});

test("a field holds what is inside it, and no namesake", () => {
  const keys = ["o.rows", "o.rows[].n", "o.rows (length)", "o.rowsize"];
  expect(keys.map((key) => isWithin(key, "o.rows"))).toEqual([true, true, true, false]);
});
