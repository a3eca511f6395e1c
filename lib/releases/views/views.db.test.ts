import { beforeAll, expect, test } from "vitest";
import { until } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab(({ url }, response) => {
  if (url === "/prices/new3" || url === "/prices/old4") response.statusCode = 404;
  return { price: 10 };
});
const pricing = (prefix, result) => ({
  steps: [shopStep("price", `GET /prices/${prefix}{{ input.n }}`)],
  result,
});
const listed = async (query) => (await lab.server.admin("GET", `/rollouts?${query}`)).body;
const quote = () => rolloutOf(lab.server, "quote");

beforeAll(async () => {
  await lab.server.publish({ name: "quote", ...pricing("old", { price: 1, note: "a" }) });
  await quote().stage(pricing("new", { price: 2, note: "{{ input.n == 7 ? 'b' : 'a' }}" }), { share: 0 });
  await quote().accept("read GET shop /prices/new{} (added)");
  await quote().traffic(lab.agent, 3, 500);
  await quote().traffic(lab.agent, 100);
  await until(async () => (await lab.server.services.db.callSample.count()) === 103);
  await quote().request("POST", "/rollout/replay", { limit: 100 });
  await quote().until(({ pairs, state }) => pairs === 100 && state === "needs_review");
}, 120_000);

test("the history ends where the gate stands, before and after a ruling", async () => {
  for (const ruling of ["accept", "reopen"]) {
    const view = await quote().request("POST", "/rollout/rulings", { ruling, keys: ["output.price"] });
    const figures = await quote().request("GET", "/rollout/figures");
    expect(figures).toMatchObject({ pairs: 100, old: { passed: 99 }, new: { passed: 99 }, replayable: 3 });
    expect(figures.new.p95_ms).toBeGreaterThan(0);
    expect(figures.history).toHaveLength(80);
    const { pairs, promote_evidence, reject_evidence } = view;
    expect(figures.history.at(-1)).toMatchObject({ pairs, promote_evidence, reject_evidence });
  }
});

test("samples are found by difference, failure and win", async () => {
  const inputs = async (query) =>
    (await quote().request("GET", `/rollout/samples?${query}`)).items.map(({ detail }) => detail.input.n);
  expect(await inputs("key=output.price")).toHaveLength(5);
  expect(await inputs("key=output.note")).toEqual([7]);
  expect(await inputs("kind=failure")).toEqual([3]);
  expect(await inputs("kind=win")).toEqual([4]);
  expect(await inputs("phase=watch")).toEqual([]);
});

test("a rollout is listed as waiting, then as watched, then as ended", async () => {
  expect((await listed("status=waiting")).items).toMatchObject([{ skill: "quote", needs_review: true }]);
  expect((await listed("skill=other")).total).toBe(0);
  await quote().request("POST", "/rollout/decision", { decision: "promote" });
  expect((await listed("")).items).toMatchObject([{ state: "promoted", watched_until: expect.any(String) }]);
  expect((await listed("status=ended")).total).toBe(0);
  lab.server.advanceClock(25 * 3_600_000);
  expect((await listed("")).total).toBe(0);
  expect((await listed("status=ended")).items).toMatchObject([{ state: "promoted", watched_until: null }]);
});
