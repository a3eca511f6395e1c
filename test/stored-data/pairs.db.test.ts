import { expect, test } from "vitest";
import { rolloutOf } from "@/test/rollouts";
import { serveFixture } from "./restore-fixture";

test("the pairs that 0.1.0 stored still count, and what it let through waits for a person", async () => {
  const server = await serveFixture("0.1.0-pairs");
  const read = (name) => rolloutOf(server, name).read();
  const unsure = { state: "needs_review", concerns: [{ key: "review: noise" }] };
  // 0.1.0 had found all four ready.
  expect(await read("equal")).toMatchObject({ state: "ready", ties: 20 });
  expect(await read("looser")).toMatchObject({ ...unsure, ties: 16, wins: 4 });
  expect(await read("noisy")).toMatchObject({ ...unsure, ties: 20 });
  expect(await read("failing")).toMatchObject({ state: "needs_review", ties: 29, losses: 1 });

  // Its recorded calls hold no ids, and both versions get the same in their place.
  const recorded = rolloutOf(server, "recorded");
  expect(await recorded.request("POST", "/rollout/replay")).toEqual({ queued: 20 });
  expect(await recorded.until(({ pairs }) => pairs === 20)).toMatchObject({ ties: 20, noise: [] });
});
