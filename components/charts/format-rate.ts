import { formatNumber } from "@/components/ui/format";

const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** Calls a second, which on a quiet installation are far below one. */
export function formatRate(rate: number | null): string {
  return rate === null || rate >= 10 ? formatNumber(rate) : small.format(rate);
}
