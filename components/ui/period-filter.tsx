import type { ReactNode } from "react";
import { SelectFilter } from "./select-filter";

const PERIODS = [
  { value: "1h", label: "Last hour" },
  { value: "24h", label: "Last 24 hours" },
  { value: "7d", label: "Last 7 days" },
  { value: "30d", label: "Last 30 days" },
];

export function PeriodFilter(): ReactNode {
  return <SelectFilter label="Time" param="period" allLabel="Any time" options={PERIODS} />;
}
