import { Lock } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentUser } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { ImportFlow } from "@/components/skills/import/import-flow";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";
import { PageHeader } from "@/components/ui/page-header";
import { listAgents } from "@/lib/access/agents/list-agents";
import { whyNot } from "@/lib/access/why-not";
import { listConnections } from "@/lib/connectors/list-connections";

export const metadata: Metadata = { title: "Import skills" };

export default async function ImportPage(): Promise<ReactNode> {
  const [{ role }, agents, connections] = await Promise.all([
    currentUser(),
    load(listAgents, { samples: "exclude" }),
    load(listConnections, {}),
  ]);
  const reason = whyNot(role, "skills:edit");
  return (
    <>
      <PageHeader
        title="Import skills"
        breadcrumb={[{ label: "Skills", href: "/skills" }]}
        description="Bring the tools that you already have. You see what would change before anything is saved."
        actions={
          <LinkButton href="/connections?new=&type=mcp" permission="connections:manage">
            Connect an MCP server
          </LinkButton>
        }
      />
      {reason ? (
        <Card>
          <EmptyState
            icon={<Lock />}
            title="Your role cannot import"
            description={reason.message}
            action={<LinkButton href="/settings/roles">See what each role may do</LinkButton>}
          />
        </Card>
      ) : (
        <ImportFlow
          agents={agents.items.map(({ name }) => name)}
          connections={connections.items.map(({ name, type, address }) => ({ name, type, address }))}
        />
      )}
    </>
  );
}
