import { expect, test } from "vitest";
import { secretsIn } from "./settings";

test.each([
  ["authorization", "Token token=u8Kq-0123456789"],
  ["authorization", 'Token token="u8Kq-0123456789", realm="shop"'],
  ["x-login", "user=bob;pass=u8Kq-0123456789"],
  ["cookie", "theme=dark; session=u8Kq-0123456789"],
])("the bare secret in %s: %s is known, and a plain word is not", (name, value) => {
  const secrets = secretsIn([name, value]);
  expect(secrets).toContain("u8Kq-0123456789");
  expect(secrets.filter((secret) => ["dark", "shop"].includes(secret))).toEqual([]);
});

test("a word in a header that is no login stays in answers", () => {
  expect(secretsIn(["prefer", "return=representation"])).not.toContain("representation");
});
