import type { Actor } from "@/lib/access/actor";
import { chargeRate } from "@/lib/platform/counters";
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
      const excess = await chargeRate(services, key, ROUTE_REQUESTS_A_MINUTE);
      if (excess) throw new Refusal(429, "route.rate_limit", excess);
      return route.run(request);
    },
  };
}
