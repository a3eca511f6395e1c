import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { countsBySkill } from "@/lib/insights/counts/counts-by-skill";
import { chartRangeSchema, resolveChartRange } from "@/lib/insights/overview/chart-range";
import { signsOfLife } from "@/lib/insights/zombies/signs-of-life";
import { isZombie, ZOMBIE_DAYS } from "@/lib/insights/zombies/zombie-rule";
import { libraryPageSchema, searchLibrary } from "@/lib/routing/search-library";
import type { RoutingServices } from "@/lib/routing/services";

export const libraryHealthSchema = libraryPageSchema.extend({
  items: z.array(
    libraryPageSchema.shape.items.element.extend({
      calls: z.int(),
      failures: z.int(),
      failure_rate: z.number().describe("From 0 to 1, and 0 when there are no calls."),
      zombie: z.boolean(),
    }),
  ),
  from: z.string(),
  to: z.string(),
});

export type LibraryHealth = z.output<typeof libraryHealthSchema>;

/** A page of the library, with each skill's live calls in the 7 days that its Activity tab opens on. */
export const listLibraryHealth = verb({
  access: searchLibrary.access,
  scope: "open",
  input: searchLibrary.input.extend({ time_zone: chartRangeSchema.shape.time_zone }),
  run: async (services: RoutingServices, actor, { time_zone, ...asked }): Promise<LibraryHealth> => {
    const now = services.now();
    const { whole } = resolveChartRange({ range: "7d", time_zone }, now);
    const [{ items, total }, counts] = await Promise.all([
      searchLibrary(services, actor, asked),
      countsBySkill(services, {}, whole),
    ]);
    const lives = await signsOfLife(
      services,
      items.map(({ name }) => name),
    );
    return {
      items: items.map((skill) => {
        const { calls = 0, failures = 0 } = counts.get(skill.name) ?? {};
        const signs = lives.get(skill.name);
        const zombie = signs !== undefined && isZombie(signs, now, services.settings.get(ZOMBIE_DAYS));
        return { ...skill, calls, failures, failure_rate: calls && failures / calls, zombie };
      }),
      total,
      from: whole.from.toISOString(),
      to: whole.to.toISOString(),
    };
  },
});
