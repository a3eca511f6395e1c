"use client";

import type { ReactNode } from "react";
import { FilterBar } from "@/components/ui/filter-bar";
import { FilterChip } from "@/components/ui/filter-chip";
import { PeriodFilter } from "@/components/ui/period-filter";
import { SearchFilter } from "@/components/ui/search-filter";
import { SelectFilter } from "@/components/ui/select-filter";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { AuditFacets } from "@/lib/access/audit/list-audit-facets";

export function AuditFilters({ kinds, actors }: AuditFacets): ReactNode {
  return (
    <FilterBar clears={["q", "kind", "actor", "period", "subject", "from", "to"]}>
      <SearchFilter label="Search the audit log" />
      <SelectFilter
        label="Kind"
        param="kind"
        allLabel="All kinds"
        options={kinds.map((value) => ({ value, label: sentenceCase(value) }))}
      />
      <SelectFilter
        label="Actor"
        param="actor"
        allLabel="Anyone"
        options={actors.map((value) => ({ value, label: value }))}
      />
      <PeriodFilter />
      <FilterChip label="Subject" param="subject" />
      <FilterChip label="From" param="from" time />
      <FilterChip label="To" param="to" time />
    </FilterBar>
  );
}
