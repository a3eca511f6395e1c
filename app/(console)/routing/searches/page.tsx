import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { readTeam } from "@/app/_server/read-team";
import { AgentFilter } from "@/components/routing/agent-filter";
import { SearchesTable } from "@/components/routing/searches-table";
import { TeamFilter } from "@/components/teams/team-filter";
import { CursorPagination } from "@/components/ui/cursor-pagination";
import { ExportSource } from "@/components/ui/export-source";
import { FilterBar } from "@/components/ui/filter-bar";
import { FilterChip } from "@/components/ui/filter-chip";
import { SearchFilter } from "@/components/ui/search-filter";
import { SelectFilter } from "@/components/ui/select-filter";
import { listAgents } from "@/lib/access/agents/list-agents";
import { listSearches } from "@/lib/routing/list-searches";

export const metadata: Metadata = { title: "Searches" };

const FILTERS = ["q", "agent", "outcome", "offered", "chosen", "not_chosen", "from", "to"];
const OUTCOMES = [
  { value: "not_confident", label: "Not confident" },
  { value: "not_first", label: "Chose another than the first" },
  { value: "no_call", label: "No successful call" },
];

export default async function SearchesPage(props: { searchParams: SearchParams }): Promise<ReactNode> {
  const params = await readParams(props.searchParams);
  const query = { ...params, team: await readTeam(params) };
  const [searches, agents] = await Promise.all([load(listSearches, query), load(listAgents, {})]);
  return (
    <div className="flex flex-col gap-3">
      <FilterBar clears={FILTERS}>
        <SearchFilter label="Search requests" />
        <TeamFilter />
        <AgentFilter agents={agents.items.map(({ name }) => name)} />
        <SelectFilter label="Outcome" param="outcome" allLabel="Any outcome" options={OUTCOMES} />
        <FilterChip label="Offered" param="offered" />
        <FilterChip label="Chosen" param="chosen" />
        <FilterChip label="Not chosen" param="not_chosen" />
        <FilterChip label="From" param="from" time />
        <FilterChip label="To" param="to" time />
      </FilterBar>
      <ExportSource list="/searches" query={query}>
        <SearchesTable searches={searches.items} filtered={FILTERS.some((name) => params[name])} />
      </ExportSource>
      <CursorPagination nextCursor={searches.next_cursor} />
    </div>
  );
}
