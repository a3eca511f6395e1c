import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycle, planSteps, stepsAfter } from "./plan-steps";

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

const request = (id, method, more) => ({
  id,
  action: "http",
  connection: "shop",
  params: { method },
  ...more,
});
const waitsOf = (steps) =>
  planSteps({ steps, files: {}, capabilities: {} }).map(({ waitsFor }) => waitsFor.sort());

test("the written order adds no cycle, and leaves no write unordered with a step above it", () => {
  const check = (waits, methods) => {
    const inOrder = (written) =>
      planSteps({
        steps: IDS.map((id, index) => request(id, written[index], { depends_on: waits[index] })),
        files: {},
      });
    fc.pre(!findCycle(inOrder(IDS.map(() => "GET"))));
    const plan = inOrder(methods);
    expect(findCycle(plan)).toBeUndefined();
    for (const [index, id] of IDS.entries())
      for (const above of methods[index] === "POST" ? IDS.slice(0, index) : [])
        expect(stepsAfter(plan, above).has(id) || stepsAfter(plan, id).has(above)).toBe(true);
  };
  const few = fc.tuple(...IDS.map(() => fc.subarray(IDS, { maxLength: 1 })));
  const methods = fc.tuple(...IDS.map(() => fc.constantFrom("GET", "POST")));
  fc.assert(fc.property(few, methods, check), { seed: 7, numRuns: 300 });
});

test("a read waits only for the writes to its own connection", () => {
  const steps = [request("a", "POST"), request("b", "GET", { connection: "other" }), request("c", "GET")];
  expect(waitsOf(steps)).toEqual([[], [], ["a"]]);
});

test("a check that needs a later write still comes before the writes between them", () => {
  const check = { id: "check", action: "assert", params: { that: "steps.hold.body" } };
  expect(waitsOf([check, request("pay", "POST"), request("hold", "POST")])).toEqual([
    ["hold"],
    ["check"],
    [],
  ]);
});
