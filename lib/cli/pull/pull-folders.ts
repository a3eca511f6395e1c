import { hash } from "node:crypto";
import { lstat, readdir, readFile, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isClutter } from "@/lib/formats/folder/file-names";
import { SETTINGS_KINDS } from "@/lib/repository/kinds/all";
import { type Folders, findNamesakes } from "./find-namesakes";
import { planFolder } from "./plan-folder";
import { type Hashes, type PullRecord, readRecord, writeRecord } from "./pull-record";
import { replaceFile } from "./replace-file";

export type PullOptions = {
  force: boolean;
  dryRun: boolean;
  /** What becomes of a pulled folder that the server did not send. */
  missing: "ignore" | "report" | "remove";
  /** Folders and files that the server has and did not send. They stay as they are. */
  withheld: string[];
};

export type PulledFolder = {
  folder: string;
  outcome: "new" | "updated" | "unchanged" | "removed" | "gone" | "conflict";
  written: string[];
  removed: string[];
  kept: string[];
  conflicts: string[];
  why?: string;
};

/** Stands for the hash of a link, a socket or the like, which is never read. */
const NOT_A_FILE = "not a file";

const SETTINGS_FOLDERS = Object.values(SETTINGS_KINDS).map(({ folder }) => folder);

const stemOf = (path: string): string => path.replace(/\.\w+$/, "");

const hashOf = (bytes: Uint8Array): string => hash("sha256", bytes);

function parentsOf(path: string): string[] {
  return path.includes("/") ? [dirname(path), ...parentsOf(dirname(path))] : [];
}

type OnDisk = { hashes: Hashes; folders: Set<string> };

async function readDisk(root: string, wanted: Set<string>): Promise<OnDisk> {
  const disk: OnDisk = { hashes: new Map(), folders: new Set() };
  async function walk(prefix: string): Promise<void> {
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (isClutter(entry.name) && !wanted.has(path)) continue;
      if (entry.isDirectory()) {
        disk.folders.add(path);
        await walk(`${path}/`);
      } else disk.hashes.set(path, entry.isFile() ? hashOf(await readFile(join(root, path))) : NOT_A_FILE);
    }
  }
  await walk("");
  return disk;
}

/** What is in the way even with --force: links, which could lead outside, and files where folders go or the reverse. */
function obstacles({ hashes, folders }: OnDisk, write: string[], remove: string[]): string[] {
  const staying = [...hashes.keys()].filter((path) => !remove.includes(path));
  const found = write.flatMap((path) =>
    staying.filter(
      (other) => path.startsWith(`${other}/`) || (folders.has(path) && other.startsWith(`${path}/`)),
    ),
  );
  return [...new Set([...found, ...[...write, ...remove].filter((path) => hashes.get(path) === NOT_A_FILE)])];
}

async function apply(
  target: string,
  folder: string,
  files: Map<string, Uint8Array>,
  { written, removed }: PulledFolder,
): Promise<void> {
  // Removals come first: a file may give way to a folder, or to the same name in another letter case.
  for (const path of removed) {
    await rm(join(target, folder, path), { force: true });
    for (const parent of parentsOf(`${folder}/${path}`)) await rmdir(join(target, parent)).catch(() => {});
  }
  for (const path of written) await replaceFile(join(target, folder, path), files.get(path) as Uint8Array);
}

async function pullFolder(
  target: string,
  folder: string,
  files: Map<string, Uint8Array>,
  record: PullRecord,
  { force, dryRun, missing, withheld }: PullOptions,
): Promise<PulledFolder> {
  const refused = (conflicts: string[], why: string): PulledFolder => ({
    folder,
    outcome: "conflict",
    written: [],
    removed: [],
    kept: [],
    conflicts,
    why,
  });
  const root = join(target, folder);
  const found = await lstat(root).catch(() => undefined);
  if (found && !found.isDirectory())
    return refused([], "It is a link or a file, and not a folder. Move it away.");

  const pulled = record.get(folder);
  const remote = new Map([...files].map(([path, bytes]) => [path, hashOf(bytes)]));
  // Each file of these folders is a thing of its own, which goes only as a skill's folder would.
  const holdsThings = SETTINGS_FOLDERS.includes(folder);
  const stems = new Set([...files.keys()].map(stemOf));
  const absent = [...((holdsThings && pulled) || [])].filter(([path]) => !stems.has(stemOf(path)));
  const gone = absent.filter(([path]) => !withheld.includes(`${folder}/${path}`)).map(([path]) => path);
  const staying = new Map(absent.filter(([path]) => missing !== "remove" || !gone.includes(path)));
  const wanted = new Set(
    [...remote.keys(), ...(pulled?.keys() ?? [])].flatMap((path) => [path, ...parentsOf(path)]),
  );
  const disk = found ? await readDisk(root, wanted) : { hashes: new Map(), folders: new Set<string>() };
  const sides = {
    local: disk.hashes,
    pulled: holdsThings ? new Map([...(pulled ?? [])].filter(([path]) => !staying.has(path))) : pulled,
    remote,
  };
  const { write, remove, kept, conflicts } = planFolder(sides, force);
  const inTheWay = obstacles(disk, write, remove);
  if (inTheWay.length > 0)
    return refused(inTheWay, "These are links, or in the way of the server's files. Move them away.");
  if (conflicts.length > 0) {
    const cause = pulled
      ? "These changed both here and on the server."
      : "No pull wrote these, and the server's folder differs.";
    return refused(conflicts, `${cause} Commit or copy them, then pull with --force.`);
  }

  const changed = write.length + remove.length > 0 ? "updated" : "unchanged";
  const outcome = files.size + staying.size === 0 ? "removed" : disk.hashes.size === 0 ? "new" : changed;
  const result: PulledFolder = { folder, outcome, written: write, removed: remove, kept, conflicts };
  if (missing === "report" && gone.length > 0)
    result.why = `The server no longer has ${gone.join(", ")}. --prune removes it.`;
  if (dryRun) return result;
  await apply(target, folder, files, result);
  if (files.size + staying.size > 0) record.set(folder, new Map([...remote, ...staying]));
  else record.delete(folder);
  return result;
}

/** Brings `target` in line with the server's folders. One that is in conflict is left whole, and stops no other. */
export async function pullFolders(
  target: string,
  folders: Folders,
  options: PullOptions,
): Promise<PulledFolder[]> {
  const record = await readRecord(target);
  const hadRecord = record.size > 0;
  const missing =
    options.missing === "ignore"
      ? []
      : [...record.keys()].filter((folder) => !folders.has(folder) && !options.withheld.includes(folder));
  const namesakes = await findNamesakes(target, folders, new Set(record.keys()));
  const results: PulledFolder[] = [];
  try {
    for (const folder of [...missing, ...folders.keys()]) {
      const files = folders.get(folder);
      const namesake = namesakes.get(folder);
      if (namesake) {
        const why = `${namesake} holds this skill already. Rename that folder to ${folder}, or pull elsewhere.`;
        results.push({ folder, outcome: "conflict", written: [], removed: [], kept: [], conflicts: [], why });
      } else if (files || options.missing === "remove")
        results.push(await pullFolder(target, folder, files ?? new Map(), record, options));
      else {
        const why = "The server no longer exports it. --prune removes it.";
        results.push({ folder, outcome: "gone", written: [], removed: [], kept: [], conflicts: [], why });
      }
    }
  } finally {
    if (!options.dryRun && (hadRecord || record.size > 0)) await writeRecord(target, record);
  }
  return results;
}
