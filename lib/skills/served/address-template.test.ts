import { UriTemplate } from "@modelcontextprotocol/server";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitsTemplate } from "./address-template";
import { overlap } from "./collide";

test.each([
  ["notes://{id}/body", "notes://7/body"],
  ["notes://{id}/body", "notes://ada@example.com/body"],
  ["notes://{id}/body", "notes://100%/body"],
  ["git://log/{range}", "git://log/v1..v2"],
  ["file:///pub/{+path}", "file:///pub/a/.hidden/b.txt"],
  ["file:///pub/{path*}", "file:///pub/a/b.txt"],
  ["db://rows{?limit,after}", "db://rows"],
  ["db://rows{?limit,after}", "db://rows?after=3&limit=2"],
])("%s grants %s", (template, address) => {
  expect(fitsTemplate(template, address)).toBe(true);
});

test.each([
  ["notes://{id}/body", "notes://7/8/body"],
  ["notes://{id}/body", "notes://secret?/body"],
  ["notes://{id}/body", "notes://secret#/body"],
  ["notes://a/{id}/body", "notes://a/../body"],
  ["notes://a/{id}", "notes://a/..%2Fsecret"],
  ["file:///pub/{+path}", "file:///pub/%2e%2E/secret"],
  ["file:///pub/{+path}", "file:///pub/%252e%252e/secret"],
  ["file:///pub/{+path}", "file:///pub/..\\secret"],
  ["file:///pub/{+path}", "file:///pub/.\t./secret"],
  ["file:///pub/{+path}", "file:///public"],
  ["db://rows?table=a&q={q}", "db://rows?table=a&q=1&table=b"],
  ["db://rows{?limit}", "db://rows?table=b"],
  ["notes://{id}", `notes://${"a".repeat(8_000)}`],
])("%s does not grant an address that leads elsewhere (%#)", (template, address) => {
  expect(fitsTemplate(template, address)).toBe(false);
});

test("a template grants what the official client expands it to", () => {
  const value = fc.stringMatching(/^[a-z][a-z0-9 é&?#=,%@]{0,8}$/);
  const template = fc.constantFrom(
    "x://h/{a}/{b}",
    "x://h{/a}{/b}",
    "x://h/{a}{?b}",
    "x://h?k={a}{&b}",
    "x://h/{+a}{#b}",
  );
  fc.assert(
    fc.property(template, value, value, (text, a, b) =>
      fitsTemplate(text, new UriTemplate(text).expand({ a, b })),
    ),
    { seed: 1 },
  );
});

test.each([
  ["x://{a}/data", "x://{b}/data", true],
  ["x://{+path}", "x://{b}/data", true],
  ["x://{a}/data", "x://{a}/meta", false],
])("whether %s overlaps %s", (one, other, expected) => {
  expect(overlap({ kind: "template", address: one }, { kind: "template", address: other })).toBe(expected);
});
