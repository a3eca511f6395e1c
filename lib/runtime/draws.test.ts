import { afterAll, expect, test } from "vitest";
import { Draws } from "./draws";
import { Sandbox } from "./sandbox/sandbox";

const sandbox = new Sandbox();
afterAll(() => sandbox.close());

const RUN = { definition: { name: "a" }, depth: 0, scope: { input: {} } };
const { signal } = new AbortController();
const run = async (source, draws, step = "one") =>
  (await sandbox.runScript(source, null, signal, draws.at(RUN, step))).value;
const replayOf = ({ made }) => new Draws({ draws: made, seed: "a call", clock: 5 });

test("a live run's clock and chance are real, and a replay gets the same", async () => {
  const source = `const first = [new Date().toISOString(), Math.random(), crypto.randomUUID()];
    await new Promise((resolve) => setTimeout(resolve, 5));
    [...first, Date.now()]`;
  const [before, live] = [Date.now(), new Draws()];
  const seen = await run(source, live);
  expect(Date.parse(seen[0])).toBeGreaterThanOrEqual(before);
  expect(seen[3]).toBeGreaterThan(Date.parse(seen[0]));
  expect(await run(source, replayOf(live))).toEqual(seen);
  expect(await run(source, new Draws())).not.toEqual(seen);
});

test("past 1,000 draws, two replays still agree, and no id comes twice", async () => {
  const source = "Array.from({ length: 1_100 }, () => crypto.randomUUID())";
  const live = new Draws();
  const seen = await run(source, live);
  expect(live.made).toHaveLength(1_000);
  const replayed = await run(source, replayOf(live));
  expect(replayed.slice(0, 1_000)).toEqual(seen.slice(0, 1_000));
  expect(await run(source, replayOf(live))).toEqual(replayed);
  expect(new Set(replayed).size).toBe(1_100);
});

test("two steps never get the same recorded id", async () => {
  const live = new Draws();
  const id = await run("crypto.randomUUID()", live);
  const replay = replayOf(live);
  const ids = await Promise.all(["one", "two"].map((step) => run("crypto.randomUUID()", replay, step)));
  expect(ids.filter((each) => each === id)).toHaveLength(1);
});

test("code that waits for the clock to move is not left waiting", async () => {
  expect(await run("const end = Date.now() + 20; while (Date.now() < end); end", replayOf(new Draws()))).toBe(
    25,
  );
});
