import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { FoldersTable } from "@/components/settings/folder/folders-table";
import { KeepRefreshing } from "@/components/settings/folder/keep-refreshing";
import { OUTCOME_LABELS } from "@/components/settings/folder/outcome-labels";
import { ReloadFolders } from "@/components/settings/folder/reload-folders";
import { RevertFolders } from "@/components/settings/folder/revert-folders";
import { ExportSource } from "@/components/ui/export-source";
import { FilterBar } from "@/components/ui/filter-bar";
import { Pagination } from "@/components/ui/pagination";
import { SearchFilter } from "@/components/ui/search-filter";
import { Section } from "@/components/ui/section";
import { SelectFilter } from "@/components/ui/select-filter";
import { listFolders } from "@/lib/authoring/folder/list-folders";

export const metadata: Metadata = { title: "Skills folder" };

const PAGE_SIZE = 50;
const OUTCOME_OPTIONS = Object.entries(OUTCOME_LABELS).map(([value, { label }]) => ({ value, label }));

export default async function FolderPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const params = await readParams(searchParams);
  const { directory, items, total, page } = await load(listFolders, { ...params, limit: PAGE_SIZE });
  const isFiltered = Boolean(params.q || params.outcome) || page > 1;
  const older = items.flatMap(({ path, outcome }) => (outcome === "older" ? path : []));
  return (
    <>
      {(isFiltered || total > 0) && (
        <FilterBar clears={["q", "outcome"]}>
          <SearchFilter label="Search folders" />
          <SelectFilter label="Outcome" param="outcome" options={OUTCOME_OPTIONS} />
        </FilterBar>
      )}
      <Section
        title="Skills folder"
        description={
          <>
            Skills in <code className="wrap-anywhere text-xs">{directory}</code> load at start and when they
            change. A file never replaces an edit made here.
          </>
        }
        actions={
          <>
            {older.length > 1 && <RevertFolders paths={older} label="Use all older files" />}
            <ReloadFolders />
          </>
        }
        flush
      >
        <ExportSource list="/folders" query={params}>
          <FoldersTable folders={items} isFiltered={isFiltered} />
        </ExportSource>
      </Section>
      {items.some(({ outcome }) => outcome === "installing") && <KeepRefreshing />}
      <Pagination page={page} pageSize={PAGE_SIZE} total={total} />
    </>
  );
}
