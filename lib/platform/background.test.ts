import { expect, test, vi } from "vitest";
import { Background } from "./background";
import { createLogger } from "./logger";

test("running ahead takes the loops that are due by then, one round at a time, and none that has stopped", async () => {
  const background = new Background(createLogger("silent"));
  const events = [];
  const soon = async () => {
    events.push("start");
    await new Promise(setImmediate);
    events.push("end");
    return 600_000;
  };
  const later = vi.fn(async () => 0);
  const stop = background.repeat("Soon", soon, 600_000);
  const stopLater = background.repeat("Later", later, 3_600_000);
  await Promise.all([background.runAhead(700_000), background.runAhead(700_000)]);
  await stop();
  await background.runAhead(700_000);
  await stopLater();
  expect(events).toEqual(["start", "end", "start", "end"]);
  expect(later).not.toHaveBeenCalled();
});
