import { expect, test } from "vitest";
import { hideOthers } from "./hide-others";

test("a row with no known owner is hidden, also from a team named undefined", async () => {
  const none = { findMany: async () => [] };
  const db = { team: { count: async () => 1 }, skill: none, agent: none, connection: none };
  const actor = { kind: "user", role: "editor", teams: ["undefined"] };
  const removed = (before) => ({ action: "skill.removed", subject: "gone", before, after: null });
  const shown = await hideOthers(db, actor, [removed({ title: "x" }), removed({ team: "undefined" })]);
  expect(shown.map(({ before }) => before)).toEqual([null, { team: "undefined" }]);
});
