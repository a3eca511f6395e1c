import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestServer } from "@/test/server";
import { skillAt } from "@/test/skill-at";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const CHANNELS = ["draft", "staging", "stable"];
const channel = fc.constantFrom(...CHANNELS);
// `result` is behaviour, and `metadata` is wording.
const place = fc.tuple(fc.constantFrom("result", "metadata"), fc.constantFrom("a", "b"));
const edit = fc.record({ from: channel, to: channel, place });
const release = fc.record({ release: fc.constantFrom("draft", "staging") });
const fromStable = (to) => fc.record({ from: fc.constant("stable"), to: fc.constant(to), place });
const story = fc.tuple(...CHANNELS.map(fromStable), edit, release, edit, edit, release);

const valuesOf = ({ result, metadata }) => [...Object.values(result), ...Object.values(metadata)];

test("stable loses a value only to an edit whose author had it in front of them", async () => {
  const seen = { stories: 0, merges: 0, conflicts: 0 };
  const property = fc.asyncProperty(story, async (moves) => {
    const name = `story_${seen.stories++}`;
    const skill = skillAt(server, name);
    await skill.put("stable", { result: { a: "ra", b: "rb" }, metadata: { a: "ma", b: "mb" } });
    // Each edit writes a new value. This says which ones it knowingly replaced.
    const replaced = new Map();
    const accountsFor = (document, value) =>
      valuesOf(document).some((held) => held === value || replaced.get(held)?.includes(value));

    for (const [index, move] of moves.entries()) {
      const before = await skill.read();
      if (move.release && !before.channels[move.release]) continue;
      const from = move.release ?? (before.channels[move.from] ? move.from : "stable");
      const mine = await skill.read(`?channel=${from}`);
      if (move.place) {
        const [field, key] = move.place;
        replaced.set(`v${index}`, [mine[field][key], ...(replaced.get(mine[field][key]) ?? [])]);
        mine[field][key] = `v${index}`;
      }
      const answer = await {
        edit: () => server.admin("PUT", `/skills/${name}?channel=${move.to}`, { body: mine }),
        draft: () => skill.publish(mine.version),
        staging: () => skill.decide("promote"),
      }[move.release ?? "edit"]();
      const after = await skill.read();
      if (answer.status !== 200) {
        expect(answer.body.detail).toContain("Both changed");
        expect(after).toEqual(before);
        seen.conflicts += 1;
        continue;
      }
      const isReleased = move.release || move.to === "stable";
      if (isReleased && mine.outdated) seen.merges += 1;
      const owed = [...valuesOf(before), ...(isReleased ? valuesOf(mine) : [])];
      expect(owed.filter((value) => !accountsFor(after, value))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 6 });
  expect(Math.min(seen.merges, seen.conflicts)).toBeGreaterThan(0);
});
