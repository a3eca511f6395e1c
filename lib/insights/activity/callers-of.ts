import { z } from "zod";
import { emptyRollup } from "@/lib/calls/rollups/rollup";
import { figuresOf, figuresSchema } from "@/lib/insights/counts/figures";
import { figuresByAgent } from "@/lib/insights/counts/figures-by-agent";
import { offersByAgent } from "@/lib/insights/offers/offers-by-agent";
import { noOffers, offersSchema } from "@/lib/insights/offers/sum-offers";
import type { Slot } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";

export const callerSchema = z.object({ agent: z.string(), ...figuresSchema.shape, ...offersSchema.shape });

export type SkillCaller = z.output<typeof callerSchema>;

/** The busiest first. An agent that was offered the skill and never called it is listed too. */
export async function callersOf(
  services: RoutingServices,
  skill: string,
  slot: Slot,
): Promise<SkillCaller[]> {
  const [figures, offers] = await Promise.all([
    figuresByAgent(services, skill, slot),
    offersByAgent(services, skill, slot),
  ]);
  return [...new Set([...figures.keys(), ...offers.keys()])]
    .map((agent) => ({
      agent,
      ...(figures.get(agent) ?? figuresOf(emptyRollup())),
      ...(offers.get(agent) ?? noOffers()),
    }))
    .sort((a, b) => b.calls - a.calls || b.offered - a.offered || a.agent.localeCompare(b.agent));
}
