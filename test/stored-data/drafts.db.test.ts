import { expect, test } from "vitest";
import { skillAt } from "@/test/skill-at";
import { serveFixture } from "./restore-fixture";

const EXAMPLE = { trigger: { examples: ["do it"] } };

test("the drafts and staged versions that 0.1.0 stored know their base, and undo nothing", async () => {
  const server = await serveFixture("0.1.0-drafts");
  const afterPublishing = {
    current: { version: "1.0.1", owner: "Ada" },
    // An example was added to its draft after the fix.
    outdated: { owner: "Ada", result: "fixed", ...EXAMPLE },
    unaudited: { owner: "Ada", result: "fixed" },
    // An example was added to the rejected version.
    built_on: { result: "old", ...EXAMPLE },
    // Someone saved the rejected version as the draft again.
    chosen: { result: "broken" },
    undone: { owner: "Ada", result: "old" },
  };
  for (const [name, expected] of Object.entries(afterPublishing)) {
    const skill = skillAt(server, name);
    await skill.publish((await skill.read()).channels.draft);
    expect(await skill.read()).toMatchObject({ name, ...expected, channels: { draft: null } });
  }
  expect(await skillAt(server, "undone").versions()).toMatchObject({ "1.0.1": { verdict: "rolled_back" } });
  expect(await skillAt(server, "rejected").read("?version=1.0.1")).toMatchObject({
    result: "broken",
    verdict: "rejected",
    channels: { draft: null },
  });
  // Its draft only repeated the stable version that a fix then replaced.
  expect((await skillAt(server, "leftover").read()).channels.draft).toBe(null);

  const staged = skillAt(server, "staged");
  expect(await staged.read("/rollout")).toMatchObject({ state: "needs_review", outdated: true });
  await staged.decide("promote");
  expect(await staged.read()).toMatchObject({ result: "new", ...EXAMPLE });
});
