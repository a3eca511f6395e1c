import { expect, test } from "vitest";
import { isOverHttps } from "./is-over-https";

const PUBLIC = "https://skills.example.com";

test.each([
  [{ host: "skills.example.com", "x-forwarded-proto": "http" }, PUBLIC, true],
  [{ host: "10.0.0.5:3000", "x-forwarded-host": "skills.example.com" }, PUBLIC, true],
  [{ host: "other", "x-forwarded-proto": "https" }, undefined, true],
  [{ host: "10.0.0.5:3000" }, PUBLIC, false],
  [{ host: "skills.example.com" }, "http://skills.example.com", false],
])("with %j and the public address %s, a secure cookie is %s", (headers, publicUrl, wanted) => {
  expect(isOverHttps(new Headers(headers), publicUrl)).toBe(wanted);
});
