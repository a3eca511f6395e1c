import { readdir, realpath } from "node:fs/promises";
import { scanDirectory } from "@/lib/authoring/folder/scan-directory";
import { readRecord } from "@/lib/cli/pull/pull-record";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { isManifest } from "@/lib/formats/folder/file-names";
import type { Note } from "@/lib/formats/import/entry";
import { inWords, say } from "@/lib/platform/message";
import { variablesOf } from "@/lib/repository/files/read-settings";
import type { PlanRequest } from "@/lib/repository/plan/request";
import { describeSource } from "./describe-source";
import { gatherSettings } from "./gather-settings";

type Gathered = {
  request: Omit<PlanRequest, "stage" | "prune" | "force">;
  problems: Note[];
  warnings: Note[];
};

const encoded = (path: string, bytes: Uint8Array): { path: string; base64: string } => ({
  path,
  base64: Buffer.from(bytes).toString("base64"),
});

/** What `plan` and `apply` send. With any problem, nothing may be sent: a file that is left out would be pruned. */
export async function gatherRequest(path: string, repository?: string): Promise<Gathered> {
  const names = await readdir(path).catch(() => {
    throw new CommandError(EXIT.usage, `There is no folder at ${path}. Check the path. Nothing was sent.`);
  });
  if (names.some(isManifest))
    throw new CommandError(EXIT.usage, `${path} is one skill's folder. Give the folder that holds it.`);
  const root = await realpath(path);
  const { files, problems, warnings } = await gatherSettings(root);
  const request: Gathered["request"] = {
    repository: await describeSource(root, repository),
    folders: [],
    other_folders: [],
    settings: files.map((file) => encoded(file.path, file.bytes)),
    pulled: {},
    variables: Object.fromEntries(
      files
        .flatMap(variablesOf)
        .flatMap((name) => (typeof process.env[name] === "string" ? [[name, process.env[name]]] : [])),
    ),
  };
  for (const { path: source, ...scanned } of await scanDirectory(root)) {
    if (!("fault" in scanned)) {
      request.folders.push({
        path: source,
        files: [...scanned.files].map(([file, bytes]) => encoded(file, bytes)),
      });
      warnings.push(...scanned.warnings.map((text) => ({ source, ...say("import.warning", { text }) })));
    } else if (scanned.fault === inWords("folder.no_manifest")) request.other_folders.push(source);
    else problems.push({ source, ...say("file.unreadable", { text: scanned.fault }) });
  }
  for (const [folder, hashes] of await readRecord(root))
    for (const [file, hash] of hashes)
      if (folder.startsWith("_") || file === "skill.json") request.pulled[`${folder}/${file}`] = hash;
  return { request, problems, warnings };
}
