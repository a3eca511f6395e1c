import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { paceUntil } from "./pace";

vi.mock("node:timers/promises", () => ({ setImmediate: vi.fn(), setTimeout: vi.fn() }));

test("long work rests only while calls keep coming, for fifty times as long as it worked", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  const load = { isBusy: false };
  const pace = paceUntil(undefined, load);
  clock.mockReturnValue(10);
  await pace();
  load.isBusy = true;
  clock.mockReturnValue(20);
  await pace();
  clock.mockRestore();
  expect(setTimeout.mock.calls.map(([ms]) => ms)).toEqual([500]);
});
