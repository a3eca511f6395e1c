import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { readTeam } from "@/app/_server/read-team";
import { QualityTable } from "@/components/health/quality/quality-table";
import { RefreshOnChange } from "@/components/releases/refresh-on-change";
import { TeamFilter } from "@/components/teams/team-filter";
import { Callout } from "@/components/ui/callout";
import { ExportSource } from "@/components/ui/export-source";
import { FilterBar } from "@/components/ui/filter-bar";
import { formatNumber } from "@/components/ui/format";
import { Pagination } from "@/components/ui/pagination";
import { SearchFilter } from "@/components/ui/search-filter";
import { SelectFilter } from "@/components/ui/select-filter";
import { listQuality } from "@/lib/insights/quality/list-quality";
import { pluralize } from "@/lib/platform/pluralize";
import { listTags } from "@/lib/skills/list-tags";
import { listQualityAction } from "./actions";

export const metadata: Metadata = { title: "Quality" };

const PAGE_SIZE = 25;

export default async function QualityPage(props: { searchParams: SearchParams }): Promise<ReactNode> {
  const params = await readParams(props.searchParams);
  const fields = listQuality.input.shape;
  const page = fields.page.catch(1).parse(params.page);
  const query = {
    q: fields.q.catch(undefined).parse(params.q),
    tag: fields.tag.catch(undefined).parse(params.tag),
    team: await readTeam(params),
    sort: fields.sort.catch("lowest").parse(params.sort),
    order: fields.order.catch("asc").parse(params.order),
  };
  const asked = { ...query, page, limit: PAGE_SIZE };
  const [list, tags] = await Promise.all([load(listQuality, asked), load(listTags, {})]);
  return (
    <div className="flex flex-col gap-3">
      <FilterBar clears={["q", "tag"]}>
        <SearchFilter label="Search by name or owner" />
        <TeamFilter />
        <SelectFilter
          label="Tag"
          param="tag"
          allLabel="Any tag"
          options={tags.items.map(({ tag }) => ({ value: tag, label: tag }))}
        />
        <p className="text-muted text-xs lg:ml-auto">
          From 0 to 100, where higher is better. Open a skill for its formulas and evidence.
        </p>
      </FilterBar>
      {list.unscored > 0 && (
        <Callout
          title={`Scored ${formatNumber(list.total - list.unscored)} of ${pluralize(list.total, "skill")}`}
        >
          The rest follow in the background. Opening a skill scores it at once.
          <RefreshOnChange shown={list} read={listQualityAction.bind(null, asked)} />
        </Callout>
      )}
      <ExportSource list="/quality" query={query}>
        <QualityTable
          rows={list.items}
          filtered={list.total > 0 || Boolean(query.q ?? query.tag ?? query.team)}
        />
      </ExportSource>
      <Pagination page={page} pageSize={PAGE_SIZE} total={list.total} />
    </div>
  );
}
