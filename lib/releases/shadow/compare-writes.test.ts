import { expect, test } from "vitest";
import { Routes } from "@/lib/connectors/shadow/route";
import { differingContents } from "./compare-writes";

const routes = new Routes([]);
const keys = (ours, theirs) => [...differingContents([ours, theirs], routes, String)].map(({ key }) => key);
const sql = (query, ...values) => [{ action: "sql", connection: "db", params: { query, values } }];

test.each([
  [
    "spacing, case and comments",
    "INSERT INTO t(a) VALUES ($1)",
    "insert  into T (a) -- a note\nvalues($1)",
    false,
  ],
  ["the case of a text", "UPDATE t SET a = 'Paid'", "UPDATE t SET a = 'paid'", true],
  ["a space in a text", "UPDATE t SET a = 'a b'", "UPDATE t SET a = 'a  b'", true],
  ["a text behind an escape", "UPDATE t SET a = E'\\' A'", "UPDATE t SET a = E'\\' a'", true],
  ["a line that a comment takes in", "DELETE FROM t -- old\nWHERE a", "DELETE FROM t -- old WHERE a", true],
  ["an operator", "DELETE FROM t WHERE a <= 1", "DELETE FROM t WHERE a < 1", true],
])("whether %s makes a statement differ", (_case, before, after, differs) => {
  expect(keys(sql(before), sql(after)).length > 0).toBe(differs);
});

test("a statement's values differ one by one", () => {
  expect(keys(sql("INSERT INTO t", 1, 2), sql("INSERT INTO t", 1, 3))).toEqual([
    "write insert db t: values.$2",
  ]);
});

test("writes on one route are held against their nearest counterparts", () => {
  const line = (item, price) => ({
    action: "http",
    connection: "shop",
    params: { method: "POST", body: { item, price } },
  });
  expect(new Set(keys([line("a", 1), line("b", 2)], [line("b", 20), line("a", 10)]))).toEqual(
    new Set(["write POST shop /: body.price"]),
  );
});
