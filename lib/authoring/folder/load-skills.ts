import { chunk } from "es-toolkit/array";
import { commitChange } from "@/lib/access/commit-change";
import type { RuntimeServices } from "@/lib/runtime/services";
import { skillKey } from "@/lib/skills/find-skill";
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import type { Candidate } from "./candidate";
import { FOLDER_ACTOR, type FolderRow } from "./folder-record";
import { loadSkill, type Write } from "./load-skill";

const BATCH = 20;

export type LoadOptions = {
  /** Run the tests of an unchanged skill that failed before. */
  retest?: boolean;
  signal?: AbortSignal;
};

/** Groups folders so that a skill comes after those that it calls. Skills in a cycle come last, together. */
function inWaves(candidates: Candidate[]): Candidate[][] {
  const waves: Candidate[][] = [];
  let left = candidates.map((candidate) => {
    const reading = candidate.read();
    const key = reading.ok ? skillKey(reading.document.name) : "";
    const calls = reading.ok ? nestedSkillNames(reading.document).map(skillKey) : [];
    return { candidate, key, calls: calls.filter((called) => called !== key) };
  });
  while (left.length > 0) {
    const pending = new Set(left.map(({ key }) => key));
    const ready = left.filter(({ calls }) => !calls.some((called) => pending.has(called)));
    const wave = new Set(ready.length > 0 ? ready : left);
    waves.push([...wave].map(({ candidate }) => candidate));
    left = left.filter((each) => !wave.has(each));
  }
  return waves;
}

export async function loadSkills(
  services: RuntimeServices,
  candidates: Candidate[],
  rows: Map<string, FolderRow>,
  { retest = false, signal }: LoadOptions,
): Promise<void> {
  for (const wave of inWaves(candidates)) {
    for (const batch of chunk(wave, BATCH)) {
      const writes: Write[] = [];
      for (const candidate of batch) {
        if (signal?.aborted) return;
        const write = await loadSkill(services, candidate, rows.get(candidate.path), retest);
        if (write) writes.push(write);
      }
      if (writes.length === 0) continue;
      await commitChange(services, FOLDER_ACTOR, "skills", async (change) => {
        for (const write of writes) await write(change);
      });
    }
  }
}
