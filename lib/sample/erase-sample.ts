import type { Actor } from "@/lib/access/actor";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { forgetRollups } from "@/lib/calls/rollups/forget-rollups";
import { forgetOffers } from "@/lib/insights/offers/forget-offers";
import { nextRevision } from "@/lib/platform/change-feed";
import type { Lease } from "@/lib/platform/lease";
import type { RuntimeServices } from "@/lib/runtime/services";
import { writeGrants } from "@/lib/skills/grants/write-grants";
import { eraseHistory } from "./erase-history";
import { type Members, sampleMembers } from "./sample-members";

/** So that a later agent of the same name inherits nothing. */
async function revokeGrants(change: Change, { agents }: Members): Promise<void> {
  const granting = await change.tx.skill.findMany({
    where: { isSample: false, allowedAgents: { hasSome: agents } },
    select: { name: true, allowedAgents: true },
  });
  await writeGrants(
    change,
    granting.map(({ name, allowedAgents: before }) => ({
      skill: name,
      before,
      after: before.filter((agent) => !agents.includes(agent)),
    })),
  );
}

/** The marked rows go last, so that whatever is cut off before then can be done again. */
export async function eraseSample(services: RuntimeServices, actor: Actor, lease: Lease): Promise<void> {
  const members = await sampleMembers(services.db);
  if (Object.values(members).flat().length === 0) return;
  // No new call can start from here on.
  await commitChange(services, actor, "skills", async ({ tx, revision }) => {
    await lease.fence(tx);
    await tx.skill.updateMany({ where: { isSample: true }, data: { state: "archived", revision } });
  });
  await services.callLog.flush();
  await forgetRollups(services, { agents: members.agents });
  await services.db.$executeRaw`
    DELETE FROM dismissed_searches USING searches WHERE searches.id = search_id AND agent = ANY (${members.agents})`;
  await forgetOffers(services, { agents: members.agents });
  for (const name of members.connections) await services.connections.find(name)?.open?.client.erase?.();

  await commitChange(services, actor, "skills", async (change) => {
    const { tx } = change;
    await lease.fence(tx);
    await nextRevision(tx, "access");
    await nextRevision(tx, "connections");
    await eraseHistory(tx, members);
    await revokeGrants(change, members);
    const marked = { where: { isSample: true } };
    await tx.skill.updateMany({ ...marked, data: { draftId: null, stagingId: null, stableId: null } });
    // Versions, rollouts, pairs, scores and keys go with these.
    await tx.skill.deleteMany(marked);
    await tx.agent.deleteMany(marked);
    await tx.connection.deleteMany(marked);
  });
}
