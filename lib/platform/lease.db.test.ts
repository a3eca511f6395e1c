import { afterAll, expect, test, vi } from "vitest";
import { openTestPlatform } from "@/test/platform";
import { stopAll } from "./background";
import { isHeldOrRevoke, isLeased, LEASE_MS, Lease } from "./lease";
import { type Periodic, startPeriodic } from "./periodic";
import { HOUR_MS } from "./time-range";

let shiftMs = 0;
const platform = await openTestPlatform({ now: () => new Date(Date.now() + shiftMs) });
afterAll(() => platform.close());

const { db, now } = platform;
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });
const note = (key) => (tx) => tx.setting.create({ data: { key, value: "" } });
const isNoted = async (key) => (await db.setting.count({ where: { key } })) > 0;

test("of many who want a lease, one gets it", async () => {
  const taken = await Promise.all([1, 2, 3, 4].map(() => new Lease(platform, "wanted").take()));
  expect(taken.filter(Boolean)).toHaveLength(1);
});

test("a holder that lost its lease can neither renew it, write nor release it", async () => {
  const [stalled, next] = [new Lease(platform, "stalled"), new Lease(platform, "stalled")];
  await stalled.take();
  shiftMs += LEASE_MS;
  expect(await next.take()).toBe(true);
  await expect(stalled.write(note("late"))).rejects.toThrow("taken over");
  await stalled.release(note("late"));
  expect([stalled.lost.aborted, await isNoted("late")]).toEqual([true, false]);
  expect(await isLeased(db, "stalled", now())).toBe(true);
  await next.release(note("last"));
  expect([await isLeased(db, "stalled", now()), await isNoted("last")]).toEqual([false, true]);
});

test("a lease is renewed while it is held, and one that was revoked stays lost", async () => {
  const [held, silent] = [new Lease(platform, "held"), new Lease(platform, "silent")];
  await held.take();
  await silent.take();
  await held.during(async () => {
    shiftMs += LEASE_MS;
    await eventually(async () => expect(await isLeased(db, "held", now())).toBe(true));
  });
  expect([await isHeldOrRevoke(platform, "silent"), await silent.renew()]).toEqual([false, false]);
});

test("a release that the database refuses is made later", async () => {
  const lease = new Lease(platform, "outage");
  await lease.take();
  await lease.release(vi.fn(note("after")).mockRejectedValueOnce(new Error("Away")));
  await eventually(async () => expect(await isNoted("after")).toBe(true));
});

const onReplicas = (work: Periodic) => [1, 2, 3].map(() => startPeriodic(platform, work));

/** Resolves once every replica has looked again at whether it is due. */
async function afterLooks(goesBy) {
  goesBy.mockClear();
  await eventually(() => expect(goesBy.mock.calls.length).toBeGreaterThan(8));
}

test("periodic work is done by one replica, again when it is due or its setting changes, and not for a restart", async () => {
  const [run, goesBy] = [vi.fn(async () => {}), vi.fn(() => 30)];
  const work = { name: "Sweeping", everyMs: HOUR_MS, run, goesBy };
  let stops = onReplicas(work);
  const settlesAt = async (runs) => {
    await eventually(() => expect(run).toHaveBeenCalledTimes(runs));
    await afterLooks(goesBy);
    expect(run).toHaveBeenCalledTimes(runs);
  };
  await settlesAt(1);
  await stopAll(stops);
  stops = onReplicas(work);
  await afterLooks(goesBy);
  await settlesAt(1);
  shiftMs += HOUR_MS;
  await settlesAt(2);
  goesBy.mockReturnValue(7);
  await settlesAt(3);
  await stopAll(stops);
});

test("a run that was cut short, or that failed, is made again before its next turn", async () => {
  const run = vi
    .fn(async (_stopping) => {})
    .mockImplementationOnce(
      (stopping) => new Promise((resolve) => stopping.addEventListener("abort", resolve)),
    )
    .mockRejectedValueOnce(new Error("Broken"));
  const work = { name: "Stumbling", everyMs: 24 * HOUR_MS, run };
  let stop = startPeriodic(platform, work);
  await eventually(() => expect(run).toHaveBeenCalledTimes(1));
  await stop();
  stop = startPeriodic(platform, work);
  await eventually(async () =>
    expect([run.mock.calls.length, await isLeased(db, "periodic Stumbling", now())]).toEqual([2, false]),
  );
  shiftMs += 60_000;
  await eventually(() => expect(run).toHaveBeenCalledTimes(3));
  await stop();
});

test("periodic work with nothing to do writes nothing", async () => {
  const [run, hasWork] = [vi.fn(), vi.fn(() => false)];
  const refusing = { ...platform, db: undefined, periodicJobs: undefined };
  const warn = vi.spyOn(platform.log, "warn");
  const stop = startPeriodic(refusing, { name: "Idling", everyMs: 0, hasWork, run });
  await eventually(() => expect(hasWork).toHaveBeenCalledTimes(2));
  await stop();
  expect([run.mock.calls, warn.mock.calls]).toEqual([[], []]);
});
