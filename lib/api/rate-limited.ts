import type { Actor } from "@/lib/access/actor";
import { addToCounter, secondsUntil } from "@/lib/platform/counters";
import { Refusal } from "@/lib/platform/refusal";
import type { Route } from "./route";

export const ROUTE_REQUESTS_A_MINUTE = 600;

/** Limits how often one API token may call a route, on all replicas together. */
export function rateLimited(route: Route): Route {
  return {
    ...route,
    run: async (request) => {
      const { services, sender } = request;
      const key = `route:${route.method} ${route.path}:${(sender as Actor).id}`;
      const { count, resetsAt } = await addToCounter(services, key, 60_000);
      if (count <= ROUTE_REQUESTS_A_MINUTE) return route.run(request);
      const seconds = secondsUntil(resetsAt, services.now());
      throw new Refusal(429, "route.rate_limit", {
        max: ROUTE_REQUESTS_A_MINUTE,
        seconds,
        retryAfterSeconds: seconds,
      });
    },
  };
}
