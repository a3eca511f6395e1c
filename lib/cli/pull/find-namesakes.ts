import { candidateOf } from "@/lib/authoring/folder/candidate";
import { scanDirectory } from "@/lib/authoring/folder/scan-directory";
import { skillKey } from "@/lib/skills/find-skill";

/** Each folder's files, by path. */
export type Folders = Map<string, Map<string, Uint8Array>>;

/** For each of the server's folders, another folder in `target` that holds the same skill. */
export async function findNamesakes(
  target: string,
  folders: Folders,
  pulled: Set<string>,
): Promise<Map<string, string>> {
  const others = (await scanDirectory(target)).filter(({ path }) => !folders.has(path) && !pulled.has(path));
  const paths = new Map<string, string>();
  for (const scanned of others) {
    const reading = candidateOf(scanned, () => undefined).read();
    if (reading.ok) paths.set(skillKey(reading.document.name), scanned.path);
  }
  const namesakes = new Map<string, string>();
  for (const [folder, files] of folders) {
    const manifest = files.get("skill.json");
    const path = manifest && paths.get(skillKey(String(JSON.parse(new TextDecoder().decode(manifest)).name)));
    if (path) namesakes.set(folder, path);
  }
  return namesakes;
}
