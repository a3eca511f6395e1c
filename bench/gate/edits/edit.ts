import { groupBy, uniqBy, zip } from "es-toolkit";
import type { BenchDice } from "@/bench/gate/bench-dice";
import type { Document } from "@/bench/gate/subjects/read-subject";

/** A mutant or a rewrite. `change` says where and how it departs from the original. */
export type Edit = { kind: string; change: string; document: Document };

/** Takes the kinds in turn, so that constants do not crowd out the rest. */
export function chooseEdits(edits: Edit[], count: number, dice: BenchDice): Edit[] {
  const distinct = uniqBy(edits, ({ document }) => JSON.stringify(document));
  const kinds = dice.shuffle(Object.values(groupBy(distinct, ({ kind }) => kind)));
  return zip(...kinds.map((ofKind) => dice.shuffle(ofKind)))
    .flat()
    .filter(Boolean)
    .slice(0, count);
}
