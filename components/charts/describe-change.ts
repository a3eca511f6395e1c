import { formatNumber, formatPercent } from "@/components/ui/format";

export type Change = { direction: "up" | "down" | "level"; text: string };

const LEVEL: Change = { direction: "level", text: "No change" };

/** Less than this would be shown as zero. */
const VISIBLE = 0.0005;

/** Undefined when there is nothing to compare. */
export function relativeChange(now: number | null, before: number | null): Change | undefined {
  if (now === null || !before) return undefined;
  const share = now / before - 1;
  if (Math.abs(share) < VISIBLE) return LEVEL;
  const text = share >= 9 ? `${formatNumber(now / before)}×` : formatPercent(Math.abs(share));
  return { direction: share > 0 ? "up" : "down", text };
}

/** For rates, which move by percentage points. */
export function pointChange(now: number | null, before: number | null): Change | undefined {
  if (now === null || before === null) return undefined;
  const gap = Math.abs(now - before);
  if (gap < VISIBLE) return LEVEL;
  return { direction: now > before ? "up" : "down", text: `${formatNumber(100 * gap)} pt` };
}
