import { startAlerts } from "@/lib/alerts/start-alerts";
import type { ApiServices } from "@/lib/api/services";
import { startCounting } from "@/lib/calls/rollups/start-counting";
import { startStudies } from "@/lib/insights/demand/studies";
import { startScoring } from "@/lib/insights/quality/start-scoring";
import { stopAll } from "@/lib/platform/background";
import { startRetention } from "@/lib/retention/start-retention";

/** The background work behind the dashboards. Returns the function that stops it. */
export function startInsights(services: ApiServices): () => Promise<void> {
  const stops = [
    startCounting(services),
    startStudies(services),
    startAlerts(services),
    startRetention(services),
    startScoring(services),
  ];
  return () => stopAll(stops);
}
