import { expect, test } from "vitest";
import { breaksSchema } from "./breaks-schema";

const withField = (field, more) => ({ type: "object", properties: { a: field }, ...more });
const text = { type: "string" };

test.each([
  [withField(text), withField({ ...text, description: "New words", default: "x" })],
  [withField(text), { type: "object", properties: { a: text, b: text } }],
  [withField(text, { required: ["a"] }), withField(text)],
  [withField({ type: "integer", maximum: 5, minimum: 1 }), withField({ type: "number", maximum: 9 })],
  [withField({ enum: ["x"] }), withField({ enum: ["x", "y"] })],
  [{ type: "object", additionalProperties: text }, withField(text, { additionalProperties: text })],
  [{ type: "object" }, withField(text)],
])("%j may become %j", (before, after) => {
  expect(breaksSchema(before, after)).toBeUndefined();
});

test.each([
  [withField(text), withField(text, { required: ["a"] }), '"a" is now required.'],
  [withField(text), { type: "object", properties: { b: text } }, '"a" is gone.'],
  [withField({ type: "number" }), withField({ type: "integer" }), '"a" no longer takes number.'],
  [withField({ enum: ["x", "y"] }), withField({ enum: ["x"] }), '"a" no longer takes "y".'],
  [
    withField({ items: text }),
    withField({ items: { ...text, maxLength: 3 } }),
    '"a[]" has a stricter maxLength.',
  ],
  [
    withField(text),
    withField(text, { additionalProperties: false }),
    "The input has a stricter additionalProperties.",
  ],
  [withField({ type: "object" }), withField(withField({ enum: ["open"] })), '"a.a" has a stricter enum.'],
  [
    { type: "object", additionalProperties: true },
    withField(text, { additionalProperties: true }),
    '"a" has a stricter type.',
  ],
  [
    withField({ ...text, default: "x" }, { required: ["a"] }),
    withField(text, { required: ["a"] }),
    '"a" is required, and no longer has a default.',
  ],
])("%j to %j is a break", (before, after, why) => {
  expect(breaksSchema(before, after)).toBe(why);
});
