import { load } from "@/app/_server/load";
import type { Choices } from "@/components/skills/editor/choices";
import { listAgents } from "@/lib/access/agents/list-agents";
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
  return {
    agents: agents.items.map(({ name, description }) => ({ name, description })),
    roles: agents.items.flatMap(({ roles }) => roles),
    tags: tags.items.map(({ tag }) => tag),
    connections: connections.items.map(({ name }) => name),
    skills: skills.items.map(({ name }) => name),
  };
}
