import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { AddConnection } from "@/components/connections/add-connection";
import { ConnectionPanel } from "@/components/connections/connection-panel";
import { ConnectionsTable } from "@/components/connections/connections-table";
import { PasteServers } from "@/components/connections/mcp-servers/paste-servers";
import { PageHeader } from "@/components/ui/page-header";
import { getConnection } from "@/lib/connectors/get-connection";
import { listConnections } from "@/lib/connectors/list-connections";

export const metadata: Metadata = { title: "Connections" };

export default async function ConnectionsPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const { connection, new: name, type, base_url } = await readParams(searchParams);
  const { items } = await load(listConnections, {});
  // A link that says "add this" may be followed after someone has.
  const open = items.find((item) => item.name === (connection ?? name))?.name;
  const isAdding = !open && "new" in (await searchParams);
  return (
    <>
      <PageHeader
        title="Connections"
        description="The addresses and secrets that skills use. Change one, and every skill that names it follows."
        actions={
          <>
            <PasteServers />
            <AddConnection />
          </>
        }
      />
      <ConnectionsTable connections={items} active={open} />
      {open && <ConnectionPanel key={open} stored={await load(getConnection, { name: open })} />}
      {isAdding && <ConnectionPanel prefill={{ name, type, base_url }} />}
    </>
  );
}
