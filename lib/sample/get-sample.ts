import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { firstStepsSchema, ownFirstSteps } from "@/lib/insights/overview/first-steps";
import { readStatus, sampleStatusSchema } from "@/lib/insights/overview/sample-status";
import type { RoutingServices } from "@/lib/routing/services";

export const sampleSchema = sampleStatusSchema.extend({
  first_steps: firstStepsSchema
    .nullable()
    .describe("The newcomer's own progress, while the sample's charts take its place on the overview."),
});

export type Sample = z.output<typeof sampleSchema>;

export const getSample = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async (services: RoutingServices): Promise<Sample> => {
    const status = await readStatus(services.db, services.now());
    return { ...status, first_steps: status.state === "ready" ? await ownFirstSteps(services) : null };
  },
});
