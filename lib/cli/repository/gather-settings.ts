import { lstat, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { realPathInside } from "@/lib/authoring/folder/collect-files";
import { isClutter } from "@/lib/formats/folder/file-names";
import type { ImportFile, Note } from "@/lib/formats/import/entry";
import { messageOf } from "@/lib/platform/failure";
import { say } from "@/lib/platform/message";
import { readSettings, SETTINGS_FILE, type SettingsReading } from "@/lib/repository/files/read-settings";
import { SETTINGS_KINDS } from "@/lib/repository/kinds/all";

/** Reads `_connections`, `_agents` and `_alerts` under a real path. No link may lead outside it. */
export async function gatherSettings(root: string): Promise<SettingsReading> {
  const files: ImportFile[] = [];
  const problems: Note[] = [];
  async function add(path: string): Promise<void> {
    try {
      const real = await realPathInside(root, join(root, path));
      if (!real) problems.push({ source: path, ...say("folder.link_outside") });
      else if (!(await lstat(real)).isDirectory())
        files.push({ path, bytes: SETTINGS_FILE.test(path) ? await readFile(real) : new Uint8Array() });
      else
        for (const name of (await readdir(real)).sort()) if (!isClutter(name)) await add(`${path}/${name}`);
    } catch (error) {
      problems.push({ source: path, ...say("folder.unreadable", { reason: messageOf(error) }) });
    }
  }
  for (const { folder } of Object.values(SETTINGS_KINDS))
    if (await lstat(join(root, folder)).catch(() => undefined)) await add(folder);
  const reading = readSettings(files);
  return { ...reading, problems: [...problems, ...reading.problems] };
}
