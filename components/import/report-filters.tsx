import { type ReactNode, useMemo } from "react";
import { sentenceCase } from "@/components/access/sentence-case";
import { formatNumber } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Select } from "@/components/ui/select";
import { type Filter, isInView, type Row } from "./report-rows";

const VIEWS: Filter["view"][] = ["all", "new", "changed", "unchanged", "conflict", "unreadable", "warnings"];

type Props = { rows: Row[]; filter: Filter; onChange: (changes: Partial<Filter>) => void };

function tally(values: string[]): [value: string, count: number][] {
  const groups = [...Map.groupBy(values, (value) => value)];
  return groups
    .map(([value, all]): [string, number] => [value, all.length])
    .sort(([a], [b]) => a.localeCompare(b));
}

export function ReportFilters({ rows, filter, onChange }: Props): ReactNode {
  const { views, tags, effects } = useMemo(
    () => ({
      views: VIEWS.map((view) => ({ view, count: rows.filter((row) => isInView(row, view)).length })),
      tags: tally(rows.flatMap(({ skill }) => [...new Set(skill?.operation?.tags)].filter(Boolean))),
      effects: tally(rows.flatMap(({ skill }) => skill?.effect ?? [])),
    }),
    [rows],
  );
  return (
    <div className="flex flex-col gap-2">
      <SegmentedControl
        label="Show"
        value={filter.view}
        onChange={(view) => onChange({ view })}
        options={views
          .filter(({ view, count }) => count > 0 || view === filter.view)
          .map(({ view, count }) => ({ value: view, label: `${sentenceCase(view)} ${formatNumber(count)}` }))}
      />
      <div className="flex flex-wrap gap-2">
        <Input
          type="search"
          aria-label="Search the import"
          placeholder="Search names, paths and messages"
          className="w-full sm:w-72"
          value={filter.search}
          onChange={({ target }) => onChange({ search: target.value })}
        />
        {tags.length > 0 && (
          <Select
            aria-label="Tag"
            className="max-w-56"
            value={filter.tag}
            onChange={({ target }) => onChange({ tag: target.value })}
          >
            <option value="">Any tag</option>
            {tags.map(([tag, count]) => (
              <option key={tag} value={tag}>
                {tag} ({formatNumber(count)})
              </option>
            ))}
          </Select>
        )}
        {effects.length > 1 && (
          <Select
            aria-label="Effect"
            value={filter.effect}
            onChange={({ target }) => onChange({ effect: target.value })}
          >
            <option value="">Any effect</option>
            {effects.map(([effect, count]) => (
              <option key={effect} value={effect}>
                {sentenceCase(effect)} ({formatNumber(count)})
              </option>
            ))}
          </Select>
        )}
      </div>
    </div>
  );
}
