import type { ImportEntry } from "@/lib/formats/import/entry";
import { MAX_DEPTH } from "@/lib/runtime/steps/call-nested";
import { skillKey } from "@/lib/skills/find-skill";
import { nestedSkillNames } from "@/lib/skills/steps/actions";

/** Small enough that a transaction keeps the embedded database's one connection only briefly. */
const BATCH = 200;
const BATCH_LENGTH = 2_000_000;

function* cut(entries: ImportEntry[]): Generator<ImportEntry[]> {
  let batch: ImportEntry[] = [];
  let length = 0;
  for (const entry of entries) {
    length += JSON.stringify(entry.document).length;
    if (batch.push(entry) < BATCH && length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Splits entries so that a skill comes in a later batch than the skills that it calls. */
export function* inBatches(entries: ImportEntry[]): Generator<ImportEntry[]> {
  let waiting = entries;
  for (let depth = 1; waiting.length > 0; depth++) {
    const keys = new Set(waiting.map(({ document }) => skillKey(document.name)));
    const mustWait = ({ document }: ImportEntry): boolean =>
      depth < MAX_DEPTH && nestedSkillNames(document).some((name) => keys.has(skillKey(name)));
    yield* cut(waiting.filter((entry) => !mustWait(entry)));
    waiting = waiting.filter(mustWait);
  }
}
