import { chunk } from "es-toolkit/array";
import { commitChange } from "@/lib/access/commit-change";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Candidate, documentOf } from "./candidate";
import { FOLDER_ACTOR, type FolderRow } from "./folder-record";
import { inWaves } from "./in-waves";
import { loadSkill, type Write } from "./load-skill";
import { isOvertaken } from "./sightings";

const BATCH = 20;

export type LoadOptions = {
  /** Run the tests of an unchanged skill that failed before. */
  retest?: boolean;
  signal?: AbortSignal;
};

export async function loadSkills(
  services: RuntimeServices,
  candidates: Candidate[],
  rows: Map<string, FolderRow>,
  { retest = false, signal }: LoadOptions,
): Promise<void> {
  if (retest) services.environments.attempts.retryFailures();
  for (const wave of inWaves(candidates, documentOf)) {
    for (const batch of chunk(wave, BATCH)) {
      const writes = new Map<Candidate, Write>();
      for (const candidate of batch) {
        if (signal?.aborted) return;
        // Asked before the write too, or a write that is never made would cause one look after another.
        if (await isOvertaken(services.db, candidate.path, candidate.filesDigest)) continue;
        const write = await loadSkill(services, candidate, rows.get(candidate.path), retest);
        if (write) writes.set(candidate, write);
      }
      if (writes.size === 0) continue;
      await commitChange(services, FOLDER_ACTOR, "skills", async (change) => {
        for (const [{ path, filesDigest }, write] of writes)
          if (!(await isOvertaken(change.tx, path, filesDigest))) await write(change);
      });
    }
  }
}
