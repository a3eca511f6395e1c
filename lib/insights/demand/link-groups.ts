import type { Pace } from "./pace";

/**
 * Average linkage: joins the two groups whose members are most alike on average, until no two reach the
 * threshold. Following a chain of nearest neighbours finds the same groups in quadratic time.
 * `likeness` is a symmetric matrix, which is used up.
 */
export async function linkGroups(
  likeness: Float32Array[],
  threshold: number,
  pace: Pace,
): Promise<number[][]> {
  const members = likeness.map((_, at) => [at]);
  const open = new Set(likeness.keys());
  const chain: number[] = [];
  const groups: number[][] = [];

  function join(kept: number, gone: number): void {
    const [ours, theirs] = [members[kept], members[gone]] as [number[], number[]];
    const [row, goneRow] = [likeness[kept], likeness[gone]] as [Float32Array, Float32Array];
    const share = theirs.length / (ours.length + theirs.length);
    open.delete(gone);
    for (const other of open) {
      (row[other] as number) += ((goneRow[other] as number) - (row[other] as number)) * share;
      (likeness[other] as Float32Array)[kept] = row[other] as number;
    }
    ours.push(...theirs);
  }

  while (open.size > 0) {
    await pace();
    const last = chain.pop() ?? (open.values().next().value as number);
    const row = likeness[last] as Float32Array;
    // On a tie the previous link wins, or the chain could run in a circle.
    const previous = chain.at(-1);
    let nearest = previous;
    let best = previous === undefined ? Number.NEGATIVE_INFINITY : (row[previous] as number);
    for (const other of open) {
      if (other === last || (row[other] as number) <= best) continue;
      nearest = other;
      best = row[other] as number;
    }
    if (nearest === undefined || best < threshold) {
      open.delete(last);
      groups.push(members[last] as number[]);
    } else if (nearest === previous) join(chain.pop() as number, last);
    else chain.push(last, nearest);
  }
  return groups;
}
