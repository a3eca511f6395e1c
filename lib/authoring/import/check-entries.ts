import { setImmediate as nextTurn } from "node:timers/promises";
import { findErrors } from "@/lib/authoring/checks/check-skill";
import type { ImportReading } from "@/lib/formats/import/entry";
import { say } from "@/lib/platform/message";
import { describeProblems } from "@/lib/platform/refusal";

const ENTRIES_PER_TURN = 50;

/** Rejects the entries that cannot be stored even as drafts. Calls are served in between. */
export async function checkEntries(reading: ImportReading): Promise<ImportReading> {
  const checked: ImportReading = { ...reading, entries: [], rejected: [...reading.rejected] };
  for (const [index, entry] of reading.entries.entries()) {
    if (index % ENTRIES_PER_TURN === 0) await nextTurn();
    const errors = findErrors(entry.document);
    if (errors.length === 0) checked.entries.push(entry);
    else
      checked.rejected.push({
        source: entry.source,
        ...say("input.problems", { problems: describeProblems(errors) }),
      });
  }
  return checked;
}
