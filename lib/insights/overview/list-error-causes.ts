import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { type Cause, errorCauses } from "@/lib/insights/counts/error-causes";
import { readableTeams } from "@/lib/insights/readable";
import type { RoutingServices } from "@/lib/routing/services";
import { storedFilter } from "./call-filter";
import { resolveChartRange } from "./chart-range";
import { callSeriesInput } from "./get-call-series";

/** A message may quote a call, so only those of the actor's teams are listed. */
export const listErrorCauses = verb({
  access: "calls:read",
  scope: "sifted",
  input: callSeriesInput.extend({ limit: z.coerce.number().int().min(1).max(1_000).default(20) }),
  run: async (services: RoutingServices, actor, input): Promise<{ items: Cause[] }> => {
    const { whole } = resolveChartRange(input, services.now());
    const filter = {
      ...(await storedFilter(services, input)),
      team: readableTeams(services, actor, input.team),
    };
    return { items: await errorCauses(services, filter, whole, input.limit) };
  },
});
