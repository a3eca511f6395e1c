import fc from "fast-check";
import { expect, it } from "vitest";
import { mailboxesSchema, readMailbox, showMailbox } from "@/lib/skills/steps/mailboxes";

it.each([
  [" a@example.com, b@example.com; ", ["a@example.com", "b@example.com"]],
  ['"Lovelace, Ada" <ada@example.com>', ["Lovelace, Ada <ada@example.com>"]],
  ["李雷 <li@例子.中国>，o'neil+x@example.com", ["李雷 <li@例子.中国>", "o'neil+x@example.com"]],
])("reads %s", (text, expected) => {
  expect(mailboxesSchema.parse(text).map(showMailbox)).toEqual(expected);
});

it.each([
  "ada",
  "a@b",
  "a@example.com b@example.com",
  "a@example.com <b@example.com>",
  "a..b@example.com",
  "a@example.com\r\nBcc: b@example.com",
])("refuses %j", (text) => {
  expect(mailboxesSchema.safeParse(text).error?.message).toContain("is not an email address");
});

it("accepts no mailbox with a line break anywhere in it", () => {
  const text = '"Ada L" <ada@example.com>';
  const broken = fc.tuple(fc.nat(text.length), fc.constantFrom("\r", "\n", "\0", "\u2028"));
  fc.assert(
    fc.property(broken, ([at, mark]) => !readMailbox(text.slice(0, at) + mark + text.slice(at))),
    { seed: 1 },
  );
});
