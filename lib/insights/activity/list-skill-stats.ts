import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { emptyRollup } from "@/lib/calls/rollups/rollup";
import { countSkills } from "@/lib/insights/counts/count-skills";
import { figuresOf, figuresSchema } from "@/lib/insights/counts/figures";
import { signsOfLife } from "@/lib/insights/zombies/signs-of-life";
import { isZombie, ZOMBIE_DAYS } from "@/lib/insights/zombies/zombie-rule";
import { nameSchema } from "@/lib/platform/text";
import { timeRangeSchema } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";

export const skillStatsSchema = z.object({
  name: z.string(),
  ...figuresSchema.shape,
  last_called_at: z.string().nullable().describe("Its last live call, whatever the range."),
  zombie: z.boolean(),
});

export type SkillStats = z.output<typeof skillStatsSchema>;

export const listSkillStats = verb({
  access: "library:read",
  scope: "open",
  input: timeRangeSchema.safeExtend({
    limit: z.coerce.number().int().min(1).max(1_000).default(100),
    cursor: nameSchema.optional(),
    team: teamFilter,
  }),
  run: async (services: RoutingServices, _actor, { limit, cursor = "", team, ...range }) => {
    const { catalogue, settings, now } = services;
    const zombie_days = settings.get(ZOMBIE_DAYS);
    const remaining = catalogue
      .all()
      .filter((skill) => skillKey(skill.name) > skillKey(cursor) && (!team || skill.team === team));
    const names = remaining.slice(0, limit).map(({ name }) => name);
    const [rollups, lives] = await Promise.all([
      countSkills(services, names, range),
      signsOfLife(services, names),
    ]);
    const items = names.map((name): SkillStats => {
      const signs = lives.get(name);
      return {
        name,
        ...figuresOf(rollups.get(name) ?? emptyRollup()),
        last_called_at: signs?.lastCalledAt?.toISOString() ?? null,
        zombie: signs !== undefined && isZombie(signs, now(), zombie_days),
      };
    });
    return { items, next_cursor: remaining.length > limit ? (names.at(-1) ?? null) : null, zombie_days };
  },
});
