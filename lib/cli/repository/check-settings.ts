import { realpath } from "node:fs/promises";
import { join } from "node:path";
import type { CheckedFolder } from "@/lib/cli/local/check-library";
import type { Note } from "@/lib/formats/import/entry";
import { SETTINGS_KINDS } from "@/lib/repository/kinds/all";
import { gatherSettings } from "./gather-settings";

/** For `check`: one result for each of `_connections`, `_agents` and `_alerts` that has files. */
export async function checkSettings(path: string): Promise<CheckedFolder[]> {
  const root = await realpath(path).catch(() => undefined);
  if (!root) return [];
  const { files, problems, warnings } = await gatherSettings(root);
  return Object.values(SETTINGS_KINDS).flatMap((kind) => {
    const own = (notes: Note[]): string[] =>
      notes.flatMap(({ source, message }) => (source.startsWith(kind.folder) ? `${source}: ${message}` : []));
    const found = { errors: own(problems), warnings: own(warnings) };
    const isThere =
      found.errors.length + found.warnings.length > 0 || files.some((file) => file.kind === kind);
    return isThere
      ? { path: join(path, kind.folder), name: null, ...found, needs: { connections: [], skills: [] } }
      : [];
  });
}
