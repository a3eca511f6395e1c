import fc from "fast-check";
import { expect, test } from "vitest";
import { maskedParts, maskerFor, streamMasker } from "./masks";
import { packRequest, unpackRequest } from "./request-pool";

test("finds what the log masked, whole or inside text", () => {
  const open = { card: { n: 4111 }, rows: ["pay 9876 to DE44 now", "same"], name: "Ann" };
  const logged = { card: "[masked]", rows: ["pay [masked] to [masked] now", "same"], name: "Ann" };
  expect(maskedParts(open, logged)).toEqual([{ n: 4111 }, "9876", "DE44"]);
});

test("a value too short to search for is masked in the texts that carried it", () => {
  const mask = maskerFor({ values: ["123"], texts: [['{"cvv":"123"}', '{"cvv":"[masked]"}']] });
  expect(mask({ calls: [{ arguments: '{"cvv":"123"}' }] })).toEqual({
    calls: [{ arguments: '{"cvv":"[masked]"}' }],
  });
});

test("streamed text shows no part of a value, however it is cut", () => {
  const text = `Your code is SECRET-42. ${"and so on ".repeat(3)}SECRET-42 ${"and so on ".repeat(3)}`;
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), (size) => {
      const mask = streamMasker({ values: ["SECRET-42"], texts: [] });
      const shown = text
        .match(new RegExp(`.{1,${size}}`, "g"))
        .map(mask)
        .join("");
      expect(text.replaceAll("SECRET-42", "[masked]").startsWith(shown)).toBe(true);
      expect(shown.length).toBeGreaterThan(text.length / 2);
    }),
    { seed: 5 },
  );
});

test("requests come back exactly, and a repeat takes no more room", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.jsonValue()), (request) => {
      const pool = [];
      packRequest(pool, request);
      const size = pool.length;
      expect(JSON.stringify(unpackRequest(pool, packRequest(pool, request)))).toBe(JSON.stringify(request));
      expect(pool).toHaveLength(size);
    }),
    { seed: 5 },
  );
});

test("a value that a quoted error cuts off is masked, whole or streamed", () => {
  const masks = { values: ["tok-0123456789-abcdefghijklmnopqrstuvwxyz"], texts: [] };
  const said = `It said: tok-0123456789-abcdefg… ${"Sorry. ".repeat(10)}`;
  expect(maskerFor(masks)(said)).toContain("It said: [masked]… Sorry.");
  expect([...said].map(streamMasker(masks)).join("")).toContain("It said: [masked]… Sorry.");
});
