import { expect, test } from "vitest";
import { layOutSteps } from "./lay-out-steps";

const arrows = (parents) =>
  layOutSteps(parents).edges.map(({ from, to, inCycle }) => `${from}>${to}${inCycle ? "!" : ""}`);

test("independent steps stand side by side, above the step that needs them", () => {
  const [first, second, last] = layOutSteps([[], [], [0, 1]]).centres;
  expect(first.y).toBe(second.y);
  expect(first.x).not.toBe(second.x);
  expect(last.y).toBeGreaterThan(first.y);
});

test("a step is drawn as early as it can start", () => {
  const { centres, edges } = layOutSteps([[], [0], [], [1, 2]]);
  expect(centres[2].y).toBe(centres[0].y);
  expect(edges.every(({ points }) => points[0].y < points.at(-1).y)).toBe(true);
});

test("a wait that others imply gets no arrow", () => {
  const eachNeedsAll = Array.from({ length: 100 }, (_, index) => [...Array(index).keys()]);
  expect(arrows(eachNeedsAll)).toHaveLength(99);
});

test("only the arrows of a cycle are marked", () => {
  expect(arrows([[1], [0], [0, 1], [3]])).toEqual(["1>0!", "0>1!", "0>2", "1>2", "3>3!"]);
});
