import { expect, test } from "vitest";
import { retryAfterMs } from "./retry-after";

const at = (time) => `Mon, 05 May 2025 ${time} GMT`;

test.each([
  [{ "retry-after": "12" }, 12_000],
  [{ "retry-after": "0.5" }, 500],
  [{ "retry-after": at("10:00:30") }, 30_000],
  [{ "retry-after": at("09:00:05"), date: at("09:00:00") }, 5_000],
  [{ "retry-after": at("09:00:00") }, undefined],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("%j asks for %s ms", (headers, ms) => {
  expect(retryAfterMs(headers, Date.parse(at("10:00:00")))).toBe(ms);
});
