import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "@/tooling/build/locations";

export type PublicData = { path: string; exists: boolean };

/** A public data set kept beside the project. Use it with `describe.skipIf(!data.exists)`. */
export function publicData(set: string): PublicData {
  const path = join(root, "..", "shared", "data", set);
  const exists = existsSync(path);
  if (!exists)
    process.stderr.write(`Skipping the tests that read the public data set "${set}": it is not there.\n`);
  return { path, exists };
}
