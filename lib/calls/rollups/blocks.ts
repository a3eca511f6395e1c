/** Rollups are kept for blocks of these lengths in hours, so that any range is a few dozen blocks. */
export const BLOCK_HOURS = [1, 4, 24, 192] as const;

/** The blocks of one length that start from `from` and before `to`, in hours since 1970. */
export type BlockRun = { hours: number; from: number; to: number };

export function blockStart(hour: number, hours: number): number {
  return Math.floor(hour / hours) * hours;
}

/** The fewest blocks that make up a range exactly. Only hours are used after `builtUntil`. */
export function coverWithBlocks(
  from: number,
  to: number,
  builtUntil: number,
  lengths: readonly number[] = BLOCK_HOURS,
): BlockRun[] {
  if (from >= to) return [];
  const hours = lengths.at(-1) ?? 1;
  if (hours === 1) return [{ hours, from, to }];
  const shorter = lengths.slice(0, -1);
  const first = Math.ceil(from / hours) * hours;
  const end = blockStart(Math.min(to, builtUntil), hours);
  if (first >= end) return coverWithBlocks(from, to, builtUntil, shorter);
  return [
    ...coverWithBlocks(from, first, builtUntil, shorter),
    { hours, from: first, to: end },
    ...coverWithBlocks(end, to, builtUntil, shorter),
  ];
}
