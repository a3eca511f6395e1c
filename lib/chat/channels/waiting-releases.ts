import { LRUCache } from "lru-cache";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { withOwnExecutor } from "@/lib/runtime/with-own-executor";
import type { Channel } from "@/lib/skills/document";
import { storedDefinition } from "@/lib/skills/read-document";

/** By the id of the version, which never changes. The same object keeps its vector and its tool definition. */
const releases = new LRUCache<string, Release>({
  maxSize: 50_000_000,
  sizeCalculation: ({ definition }) => JSON.stringify(definition).length,
});

/** The versions that a channel has in place of stable ones, by skill key. Drafts fall back to staging. */
export async function waitingReleases(
  services: RoutingServices,
  channel: Channel,
): Promise<Map<string, Release>> {
  const { db } = services;
  const waiting = new Map<string, Release>();
  if (channel === "stable") return waiting;
  const skills = await db.skill.findMany({
    where: { state: "active", OR: [{ stagingId: { not: null } }, { draftId: { not: null } }] },
    select: { key: true, draftId: true, stagingId: true },
  });
  const unread = new Map<string, string>();
  for (const { key, draftId, stagingId } of skills) {
    const id = channel === "draft" ? (draftId ?? stagingId) : stagingId;
    const known = id && releases.get(id);
    if (known) waiting.set(key, known);
    else if (id) unread.set(id, key);
  }
  for (const row of await db.skillVersion.findMany({ where: { id: { in: [...unread.keys()] } } })) {
    const stored = storedDefinition(row);
    const release = { version: row.version, definition: withOwnExecutor(services, stored) };
    // One that waited for an executor takes the shared files as they are now.
    if (release.definition === stored) releases.set(row.id, release);
    waiting.set(unread.get(row.id) as string, release);
  }
  return waiting;
}
