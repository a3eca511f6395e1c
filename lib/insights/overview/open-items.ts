import { z } from "zod";
import { isOpenTo } from "@/lib/access/teams/membership";
import { openBreakerSchema, openBreakers } from "@/lib/connectors/open-breakers";
import type { ConnectorServices } from "@/lib/connectors/services";
import { newZombies } from "@/lib/insights/zombies/new-zombies";
import type { Platform } from "@/lib/platform/platform";
import { rolloutsToReview } from "@/lib/releases/views/rollouts-to-review";

const NAMED = 5;

export type Some<Item> = { total: number; items: Item[] };

function someOf<Item extends z.ZodType>(item: Item): z.ZodType<Some<z.output<Item>>> {
  return z.object({ total: z.int(), items: z.array(item).describe(`The first ${NAMED}.`) });
}

function firstOf<Item>(all: Item[]): Some<Item> {
  return { total: all.length, items: all.slice(0, NAMED) };
}

export const openItemsSchema = z.object({
  open_breakers: someOf(openBreakerSchema),
  approvals: someOf(z.object({ call_id: z.string(), skill: z.string(), expires_at: z.string() })),
  rollouts: someOf(z.object({ id: z.string(), skill: z.string(), version: z.string() })),
  new_zombies: someOf(z.object({ name: z.string(), since: z.string() })),
});

type OpenItems = z.output<typeof openItemsSchema>;

/** Those that expire soonest come first. */
async function waitingApprovals({ db, now }: Platform, team?: string): Promise<OpenItems["approvals"]> {
  const rows = await db.$queryRaw<{ call_id: string; skill: string; expiresAt: Date; total: number }[]>`
    SELECT call_id::text, calls.skill, approvals.expires_at AS "expiresAt", count(*) OVER ()::int AS total
    FROM approvals JOIN calls ON calls.id = call_id
    WHERE decision IS NULL AND approvals.expires_at > ${now()}
      AND (${!team}::boolean OR EXISTS (SELECT FROM skills WHERE name = ANY(guards) AND team = ${team ?? ""}))
    ORDER BY approvals.expires_at LIMIT ${NAMED}`;
  return {
    total: rows[0]?.total ?? 0,
    items: rows.map(({ call_id, skill, expiresAt }) => ({
      call_id,
      skill,
      expires_at: expiresAt.toISOString(),
    })),
  };
}

/** What waits for a person right now, in one team or in all. A team also hears of the connections that are shared with it. */
export async function openItems(services: ConnectorServices, team?: string): Promise<OpenItems> {
  const owns = (skill: string): boolean => !team || services.catalogue.find(skill)?.team === team;
  const mayUse = (name: string): boolean => {
    const connection = services.connections.find(name);
    return !team || (connection !== undefined && isOpenTo(connection, team));
  };
  const [breakers, approvals, rollouts, zombies] = await Promise.all([
    openBreakers(services),
    waitingApprovals(services, team),
    rolloutsToReview(services),
    newZombies(services),
  ]);
  return {
    open_breakers: firstOf(breakers.filter(({ connection }) => mayUse(connection))),
    approvals,
    rollouts: firstOf(rollouts.filter(({ skill }) => owns(skill))),
    new_zombies: firstOf(
      zombies
        .filter(({ name }) => owns(name))
        .map(({ name, since }) => ({ name, since: since.toISOString() })),
    ),
  };
}
