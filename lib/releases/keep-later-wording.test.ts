import { expect, test } from "vitest";
import { keepLaterWording } from "./keep-later-wording";

const skill = (description, properties, result) => ({
  description,
  input_schema: { type: "object", properties },
  result,
  capabilities: {},
});

test("later wording wins, also inside a schema, and brings back no field that the old version lacks", () => {
  const merged = keepLaterWording({
    old: skill("Old.", { n: { type: "integer", description: "Old." } }, "old"),
    promoted: skill("New.", { n: { type: "number", description: "New." }, m: { type: "string" } }, "new"),
    live: skill(
      "Later.",
      { n: { type: "number", description: "Later." }, m: { type: "string", description: "M." } },
      "new",
    ),
  });
  expect(merged).toEqual(skill("Later.", { n: { type: "integer", description: "Later." } }, "old"));
});
