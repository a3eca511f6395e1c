import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycle, planSteps } from "./plan-steps";

const IDS = ["a", "b", "c", "d", "e"];
const edges = fc.tuple(...IDS.map(() => fc.subarray(IDS, { maxLength: 2 })));

function canAllRun(waits) {
  const done = new Set();
  for (const _round of IDS) {
    for (const [index, id] of IDS.entries()) if (waits[index].every((other) => done.has(other))) done.add(id);
  }
  return done.size === IDS.length;
}

test("finds a cycle exactly when some step could never start", () => {
  const check = (waits) => {
    const steps = IDS.map((id, index) => {
      const [declared, read] = waits[index];
      const value = read ? `{{ steps.${read}.rows.map((row) => row.id) }}` : 1;
      return { id, action: "template", params: { value }, depends_on: declared ? [declared] : [] };
    });
    const cycle = findCycle(planSteps({ steps, files: {} }));
    expect(cycle === undefined).toBe(canAllRun(waits));
    for (const [index, id] of (cycle ?? []).slice(1).entries())
      expect(waits[IDS.indexOf(cycle[index])]).toContain(id);
  };
  fc.assert(fc.property(edges, check), { seed: 7, numRuns: 500 });
});

test("a step waits for what its condition, fallback and prompt file read", () => {
  const plain = IDS.slice(0, 4).map((id) => ({ id, action: "template", params: { value: 1 } }));
  const last = {
    id: "e",
    action: "llm",
    params: { template: "prompt.md" },
    when: 'steps["a"] > 0',
    fallback: "{{ steps.b }}",
  };
  const plan = planSteps({ steps: [...plain, last], files: { "prompt.md": "Sum up {{ steps.c }}" } });
  expect(plan[4].waitsFor.sort()).toEqual(["a", "b", "c"]);
});

test("a step with a shared prompt waits for every earlier step that does not wait for it", () => {
  const plain = (id, depends_on = []) => ({ id, action: "template", params: { value: 1 }, depends_on });
  const asking = { id: "d", action: "llm", params: { template: "_shared/prompt.md" } };
  const steps = [plain("a"), plain("b", ["c"]), plain("c", ["d"]), asking, plain("e")];
  expect(planSteps({ steps, files: {} })[3]).toMatchObject({ waitsFor: ["a"], needs: [] });
});
