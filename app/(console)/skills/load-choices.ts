import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import type { Choices } from "@/components/skills/editor/choices";
import { listAgents } from "@/lib/access/agents/list-agents";
import { isMember, isOpenTo } from "@/lib/access/teams/membership";
import { listConnections } from "@/lib/connectors/list-connections";
import { listSkills } from "@/lib/skills/list-skills";
import { listTags } from "@/lib/skills/list-tags";

export async function loadChoices(): Promise<Choices> {
  const [agents, tags, connections, skills] = await Promise.all([
    load(listAgents, {}),
    load(listTags, {}),
    load(listConnections, {}),
    load(listSkills, { status: "published", sort: "updated_at", order: "desc", limit: 200 }),
  ]);
  const actor = await currentActor();
  const isUsable = ({ team, shared_with }: { team: string; shared_with: string[] }): boolean =>
    isMember(actor, team) || actor.teams.some((own) => isOpenTo({ team, sharedWith: shared_with }, own));
  return {
    agents: agents.items.map(({ name, description }) => ({ name, description })),
    roles: agents.items.flatMap(({ roles }) => roles),
    tags: tags.items.map(({ tag }) => tag),
    connections: connections.items.filter(isUsable).map(({ name }) => name),
    skills: skills.items.filter(isUsable).map(({ name }) => name),
  };
}
