import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { RefreshButton } from "@/components/calls/refresh-button";
import { ManagedMarks } from "@/components/repository/managed-marks";
import { AddDestination } from "@/components/settings/alerts/add-destination";
import { STATUS_OPTIONS } from "@/components/settings/alerts/alert-labels";
import { DeliveriesTable } from "@/components/settings/alerts/deliveries-table";
import { DestinationsTable } from "@/components/settings/alerts/destinations-table";
import { Restricted } from "@/components/shell/restricted";
import { Callout } from "@/components/ui/callout";
import { CursorPagination } from "@/components/ui/cursor-pagination";
import { ExportSource } from "@/components/ui/export-source";
import { Section } from "@/components/ui/section";
import { SelectFilter } from "@/components/ui/select-filter";
import { whyNot } from "@/lib/access/why-not";
import type { DeliveryStatus } from "@/lib/alerts/alert-types";
import { listDeliveries } from "@/lib/alerts/deliveries/list-deliveries";
import { listDestinations } from "@/lib/alerts/destinations/list-destinations";
import { listConnections } from "@/lib/connectors/list-connections";
import { listManaged } from "@/lib/repository/list-managed";

export const metadata: Metadata = { title: "Alerts" };

const HEADING = {
  title: "Alerts",
  description: "Where Skillyard tells you of failure spikes, waiting approvals and rollout verdicts.",
};

export default async function AlertsPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const reason = whyNot((await currentActor()).role, listDestinations.access)?.message;
  if (reason) {
    return (
      <Section {...HEADING} flush>
        <Restricted reason={reason} />
      </Section>
    );
  }
  const { destination, status, cursor } = await readParams(searchParams);
  const filters = { destination, status: status as DeliveryStatus | undefined };
  const [destinations, deliveries, connections] = await Promise.all([
    load(listDestinations, {}),
    load(listDeliveries, { ...filters, cursor }),
    load(listConnections, {}),
  ]);
  const mailers = connections.items.flatMap(({ name, type }) => (type === "email" ? name : []));
  const names = destinations.items.map(({ name }) => ({ value: name, label: name }));
  const managed = await load(listManaged, { kind: "alert" });
  return (
    <ManagedMarks marks={managed.items}>
      <Section {...HEADING} actions={<AddDestination mailers={mailers} />} flush>
        <DestinationsTable destinations={destinations.items} mailers={mailers} />
      </Section>
      {names.length > 0 && !destinations.has_public_url && (
        <Callout>
          Links in alerts lead to <code className="text-xs">{destinations.links_to}</code>. Set{" "}
          <code className="text-xs">SKILLYARD_PUBLIC_URL</code> so that they open on other machines.
        </Callout>
      )}
      {names.length > 0 && (
        <Section
          title="Deliveries"
          description="The last 30 days. One that fails is tried again for about an hour."
          actions={
            <>
              <SelectFilter label="Destination" param="destination" options={names} />
              <SelectFilter label="Status" param="status" options={STATUS_OPTIONS} />
              <RefreshButton />
            </>
          }
          flush
        >
          <ExportSource list="/alerts/deliveries" query={filters}>
            <DeliveriesTable deliveries={deliveries.items} isFiltered={Boolean(destination || status)} />
          </ExportSource>
        </Section>
      )}
      <CursorPagination nextCursor={deliveries.next_cursor} />
    </ManagedMarks>
  );
}
