import { z } from "zod";
import { openBreakerSchema, openBreakers } from "@/lib/connectors/open-breakers";
import type { ConnectorServices } from "@/lib/connectors/services";
import { newZombies } from "@/lib/insights/zombies/new-zombies";
import type { Platform } from "@/lib/platform/platform";
import { rolloutsToReview } from "@/lib/releases/views/rollouts-to-review";
import { stillWaiting } from "@/lib/runtime/approvals/approval-view";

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
async function waitingApprovals({ db, now }: Platform): Promise<OpenItems["approvals"]> {
  const where = stillWaiting(now());
  const soonest = await db.approval.findMany({
    where,
    select: { callId: true, expiresAt: true },
    orderBy: { expiresAt: "asc" },
    take: NAMED,
  });
  const calls = await db.call.findMany({
    where: { id: { in: soonest.map(({ callId }) => callId) } },
    select: { id: true, skill: true },
  });
  return {
    total: await db.approval.count({ where }),
    items: soonest.flatMap(({ callId, expiresAt }) =>
      calls
        .filter(({ id }) => id === callId)
        .map(({ skill }) => ({ call_id: callId, skill, expires_at: expiresAt.toISOString() })),
    ),
  };
}

/** What waits for a person right now, in the whole workspace. */
export async function openItems(services: ConnectorServices): Promise<OpenItems> {
  const [breakers, approvals, rollouts, zombies] = await Promise.all([
    openBreakers(services),
    waitingApprovals(services),
    rolloutsToReview(services),
    newZombies(services),
  ]);
  return {
    open_breakers: firstOf(breakers),
    approvals,
    rollouts: firstOf(rollouts),
    new_zombies: firstOf(zombies.map(({ name, since }) => ({ name, since: since.toISOString() }))),
  };
}
