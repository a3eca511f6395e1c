import { followShared } from "@/lib/authoring/shared/follow-shared";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Candidate } from "./candidate";
import { readRows, surveyDirectory } from "./load-directory";
import { type LoadOptions, loadSkills } from "./load-skills";
import { UNSETTLED } from "./outcome";

/** Gives a function that looks again at the folders and skills that wait for something in the database. */
export function unsettledRetrier(services: RuntimeServices): (options: LoadOptions) => Promise<void> {
  // The disk is read again only when the set of waiting folders changes.
  let known: { key: string; candidates: Candidate[] } = { key: "", candidates: [] };

  return async (options) => {
    const rows = await readRows(services, UNSETTLED);
    await services.changes.sync();
    // Only the very files that were recorded count. A replica that has older ones must not put them back.
    const isWaiting = ({ path, digest }: { path: string; digest: string }): boolean =>
      rows.get(path)?.digest === digest;
    const key = [...rows.values()]
      .map(({ path, digest }) => path + digest)
      .sort()
      .join();
    if (key !== known.key) {
      const survey = key ? await surveyDirectory(services, await readRows(services)) : undefined;
      known = { key, candidates: survey?.candidates.filter(isWaiting) ?? [] };
    }
    await loadSkills(services, known.candidates, rows, options);
    await followShared(services, options);
  };
}
