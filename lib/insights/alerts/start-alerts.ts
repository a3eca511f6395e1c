import type { ConnectorServices } from "@/lib/connectors/services";
import { repeat, stopAll } from "@/lib/platform/repeat";
import { MINUTE_MS } from "@/lib/platform/time-range";
import type { AlertType } from "./alert-types";
import { Courier } from "./deliveries/courier";
import { type DestinationRow, eventsOf } from "./destinations/destination";
import { announceNews } from "./sources/announce-news";
import { LOOK_EVERY_MS, SpikeWatch } from "./spikes/spike-watch";
import { tidyAlerts } from "./tidy-alerts";

const TICK_MS = 1_000;
const NEWS_EVERY_MS = 2_000;
const TIDY_EVERY_MS = 5 * MINUTE_MS;

/** Starts the background work of alerts, which makes no query while there is no destination. Returns its stop. */
export function startAlerts(services: ConnectorServices): () => Promise<void> {
  const { db, log, changes, now } = services;
  const courier = new Courier(services);
  let destinations: DestinationRow[] = [];
  let wanted: AlertType[] = [];
  let spikes: SpikeWatch | undefined;

  async function reload(): Promise<void> {
    destinations = await db.alertDestination.findMany();
    wanted = destinations.filter(({ enabled }) => enabled).flatMap(eventsOf);
    spikes = wanted.includes("skill.failure_spike") ? (spikes ?? new SpikeWatch(services)) : undefined;
  }

  function every(ms: number, what: string, work: () => Promise<void> | undefined): () => Promise<void> {
    let lastRun = Number.NEGATIVE_INFINITY;
    return repeat(log, what, async () => {
      const at = now().getTime();
      if (destinations.length > 0 && Math.abs(at - lastRun) >= ms) {
        lastRun = at;
        await work();
      }
      return TICK_MS;
    });
  }

  // If this first load fails, the feed tries again by itself.
  changes
    .follow("settings", reload)
    .catch((error: unknown) => log.warn({ err: error }, "Loading alerts failed"));
  const stops = [
    every(NEWS_EVERY_MS, "Looking for approvals and verdicts", () => announceNews(services, wanted)),
    every(LOOK_EVERY_MS, "Looking for failure spikes", () => spikes?.look()),
    every(0, "Sending alerts", () => courier.dispatch()),
    every(TIDY_EVERY_MS, "Tidying alerts", () => tidyAlerts(services)),
  ];
  return async () => {
    await stopAll(stops);
    await courier.stop();
  };
}
