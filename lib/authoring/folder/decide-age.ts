import semver from "semver";
import { inWords } from "@/lib/platform/message";
import type { Sighting } from "./sightings";

const NO_VERSION = "0.0.0-0";

/** A folder as one replica finds it. */
export type Found = {
  path: string;
  digest: string;
  /** The `version` in the files, empty for none. */
  declared: string;
  /** The digest that this replica found there last. Undefined at its start. */
  had: string | undefined;
  /** The earlier version of the skill that the files would give again. */
  repeats?: string;
};

/** Why the files are older than others that the folder has held. Undefined when they are the newest. */
export function whyOlder(
  { digest, declared, had, repeats }: Found,
  sightings: Sighting[],
): string | undefined {
  const newest = sightings.find(({ isNewest }) => isNewest);
  // Files that took the place of the newest under this replica's eyes are someone's edit, whatever they hold.
  if (newest && (newest.digest === digest || newest.digest === had)) return undefined;
  const order = semver.compare(declared || NO_VERSION, (newest?.declared ?? declared) || NO_VERSION);
  if (order < 0)
    return inWords("folder.lower_version", {
      hasVersion: Boolean(declared),
      declared,
      newest: newest?.declared,
    });
  if (sightings.some((sighting) => sighting.digest === digest)) return inWords("folder.replaced");
  return repeats && order === 0 ? inWords("folder.replaced_version", { version: repeats }) : undefined;
}
