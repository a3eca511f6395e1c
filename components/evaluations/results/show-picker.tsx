"use client";

import type { ReactNode } from "react";
import { formatNumber } from "@/components/ui/format";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { FIRST_PAGE, useUrlState } from "@/components/ui/use-url-state";
import type { Show } from "./pick-results";

const LABELS: Record<Show, string> = { changed: "Changed", wrong: "Wrong", errors: "Errors", all: "All" };

type Props = { show: Show; counts: Record<Show, number>; compares: boolean };

export function ShowPicker({ show, counts, compares }: Props): ReactNode {
  const url = useUrlState("show");
  const isOffered = { changed: compares, wrong: true, errors: counts.errors > 0, all: true };
  const options = (Object.keys(LABELS) as Show[])
    .filter((value) => isOffered[value] || value === show)
    .map((value) => ({ value, label: `${LABELS[value]} ${formatNumber(counts[value])}` }));
  return (
    <SegmentedControl
      label="Cases to show"
      options={options}
      value={show}
      onChange={(value) => url.set({ ...FIRST_PAGE, show: value })}
    />
  );
}
