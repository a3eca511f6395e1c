import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { accepts } from "./accepts";

function checkAndDrop(word) {
  const schema = { type: "object", properties: { word: { enum: [word], pattern: "^\\w+$" } } };
  expect([accepts(schema, { word }), accepts(schema, { word: "other" })]).toEqual([true, false]);
  return new WeakRef(schema);
}

test("schemas that are no longer used are not kept in memory by one that is", async () => {
  const kept = { const: "kept" };
  const dropped = Array.from({ length: 40 }, (_, index) => {
    if (index === 20) expect(accepts(kept, "kept")).toBe(true);
    return checkAndDrop(`word${index}`);
  });

  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  // The last few may linger.
  expect(dropped.filter((schema) => schema.deref()).length).toBeLessThan(5);
  expect(accepts(kept, "other")).toBe(false);
});
