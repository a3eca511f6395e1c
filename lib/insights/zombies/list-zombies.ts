import { z } from "zod";
import { isOpenTo } from "@/lib/access/teams/membership";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { countOffers, noOffers, type Offers, offersSchema } from "@/lib/insights/offers/count-offers";
import { pageOf, pageSchema } from "@/lib/platform/paging";
import { plainText } from "@/lib/platform/text";
import { DAY_MS, HOUR_MS, startOfHour } from "@/lib/platform/time-range";
import { nearestSkill } from "@/lib/routing/search/nearest-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";
import { whyNoAgent } from "./agent-access";
import { dependantsOf } from "./dependants-of";
import { dependantSchema } from "./find-dependants";
import { findZombies, type Zombie } from "./find-zombies";
import { NEW_FOR_MS } from "./new-zombies";
import { ZOMBIE_DAYS } from "./zombie-rule";

const REASONS = ["no_access", "never_offered", "not_chosen"] as const;
const RIVALS_SHOWN = 5;

export type Reason = (typeof REASONS)[number];

const zombieSchema = z.object({
  name: z.string(),
  description: z.string(),
  owner: z.string(),
  team: z.string(),
  reason: z.enum(REASONS),
  no_access: z.string().nullable().describe("Why no agent may use it."),
  offers: offersSchema.describe("Over the last `zombie_days`."),
  since: z.string().describe("When it became a zombie, or when its keep ran out."),
  is_new: z.boolean(),
  last_called_at: z.string().nullable(),
  kept: z.object({ decision: z.string(), until: z.string() }).nullable(),
  dependants: z.array(dependantSchema),
  look_alike: z
    .object({ name: z.string(), similarity: z.number(), zombie: z.boolean() })
    .nullable()
    .describe("The most similar skill that it could be merged into."),
});

export const zombieQueueSchema = z.object({
  items: z.array(zombieSchema),
  total: z.int().describe("How many pass the filters."),
  page: z.int(),
  limit: z.int(),
  counts: z.record(z.enum([...REASONS, "review", "kept"]), z.int()).describe("Reasons count within `show`."),
  owners: z.array(z.string()),
  zombie_days: z.int(),
});

export type ZombieQueue = z.output<typeof zombieQueueSchema>;
export type QueuedZombie = ZombieQueue["items"][number];

type Judged = Zombie & { reason: Reason; noAccess: string | undefined; offers: Offers };

async function judge(services: RoutingServices, zombies: Zombie[], days: number): Promise<Judged[]> {
  if (zombies.length === 0) return [];
  const hour = startOfHour(services.now()).getTime();
  const slot = { from: new Date(hour - days * DAY_MS), to: new Date(hour + HOUR_MS) };
  const counted = await countOffers(services, { skills: zombies.map(({ skill }) => skill.name) }, slot);
  return zombies.map((zombie) => {
    const offers = counted.get(zombie.skill.name) ?? noOffers();
    const noAccess = whyNoAgent(services, zombie.skill);
    const reason = noAccess
      ? "no_access"
      : offers.offered + offers.listed > 0
        ? "not_chosen"
        : "never_offered";
    return { ...zombie, reason, noAccess, offers };
  });
}

async function describe(services: RoutingServices, page: Judged[], all: Zombie[]): Promise<QueuedZombie[]> {
  const { catalogue, search } = services;
  const dependants = await dependantsOf(
    services,
    page.map(({ skill }) => skill.name),
  );
  const zombieNames = new Set(all.map(({ skill }) => skill.name));
  return page.map(
    ({ skill: { name, team, stable }, reason, noAccess, offers, since, lastCalledAt, keep }) => {
      const view = search.viewFor(search.audienceOf({ owner: name }));
      const nearest = nearestSkill(view, skillKey(name), ({ key }) => {
        const other = catalogue.find(key);
        return other !== undefined && !other.stable?.successor && isOpenTo(other, team);
      });
      return {
        name,
        description: stable.definition.description,
        owner: stable.definition.owner,
        team,
        reason,
        no_access: noAccess ?? null,
        offers: { ...offers, chosen_instead: offers.chosen_instead.slice(0, RIVALS_SHOWN) },
        since: since.toISOString(),
        is_new: !keep && services.now().getTime() - since.getTime() <= NEW_FOR_MS,
        last_called_at: lastCalledAt?.toISOString() ?? null,
        kept: keep ? { decision: keep.id, until: keep.until.toISOString() } : null,
        dependants: dependants.get(name) ?? [],
        look_alike: nearest ? { ...nearest, zombie: zombieNames.has(nearest.name) } : null,
      };
    },
  );
}

const ORDERS = {
  name: (a, b) => (skillKey(a.skill.name) < skillKey(b.skill.name) ? -1 : 1),
  since: (a, b) => a.since.getTime() - b.since.getTime(),
  owner: (a, b) => a.skill.stable.definition.owner.localeCompare(b.skill.stable.definition.owner),
} satisfies Record<string, (a: Zombie, b: Zombie) => number>;

export const listZombies = verb({
  access: "library:read",
  scope: "open",
  input: z.object({
    show: z.enum(["review", "kept"]).default("review"),
    reason: z.enum(REASONS).optional(),
    owner: plainText(200).optional(),
    team: teamFilter,
    q: plainText(200).toLowerCase().optional().describe("Text in the name or the description."),
    sort: z.enum(["name", "since", "owner"]).default("since"),
    order: z.enum(["asc", "desc"]).optional().describe("By default the newest first, and text from A to Z."),
    limit: z.coerce.number().int().min(1).max(1_000).default(50),
    page: pageSchema,
  }),
  run: async (services: RoutingServices, _actor, input): Promise<ZombieQueue> => {
    const { show, q = "", sort, order = sort === "since" ? "desc" : "asc", limit, page } = input;
    const zombie_days = services.settings.get(ZOMBIE_DAYS);
    const everyTeams = await findZombies(services);
    const all = everyTeams.filter(({ skill }) => !input.team || skill.team === input.team);
    const inView = all.filter(({ keep }) => (keep !== undefined) === (show === "kept"));
    const judged = await judge(services, inView, zombie_days);
    const matches = judged
      .filter(({ reason, skill: { name, stable } }) => {
        const { owner, description } = stable.definition;
        const isFound = `${name} ${description}`.toLowerCase().includes(q);
        return isFound && (input.reason ?? reason) === reason && (input.owner ?? owner) === owner;
      })
      .sort((a, b) => ORDERS[sort](a, b) * (order === "asc" ? 1 : -1));
    const count = (wanted: Reason): number => judged.filter(({ reason }) => reason === wanted).length;
    const kept = all.filter(({ keep }) => keep).length;
    return {
      items: await describe(services, pageOf(matches, { page, limit }), everyTeams),
      total: matches.length,
      page,
      limit,
      counts: {
        review: all.length - kept,
        kept,
        no_access: count("no_access"),
        never_offered: count("never_offered"),
        not_chosen: count("not_chosen"),
      },
      owners: [...new Set(inView.flatMap(({ skill }) => skill.stable.definition.owner || []))].sort(),
      zombie_days,
    };
  },
});
