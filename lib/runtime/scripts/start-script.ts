import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { pythonFile, workerFile } from "@/lib/platform/paths";
import type { Box } from "@/lib/processes/box";
import type { Environment } from "@/lib/processes/packages/environments";
import type { Program } from "@/lib/processes/program";
import { writeFiles } from "@/lib/processes/write-files";
import { PYTHON_ENV } from "@/lib/runtime/python/nursery";
import { trustEnv } from "@/lib/runtime/relay/relay";
import type { SkillDefinition } from "@/lib/skills/document";
import { languageOf } from "@/lib/skills/scripts/find-scripts";
import type { Folder } from "./input-files";

export type Start = {
  skill: SkillDefinition;
  path: string;
  args: string[];
  folder: Folder;
  environment: Environment;
  relay: { port: number; certificate: string; env: Record<string, string> };
};

/** What Claude's own hosts call the skill's folder, in instructions and scripts. */
const FOLDER_VARIABLE = "CLAUDE_SKILL_DIR";
const KEY_VARIABLE = /\b(?:[A-Z0-9]{1,30}_){0,4}(?:API_KEY|TOKEN)\b/g;

/** Many scripts stop unless their key is in a variable. The relay puts the connection's real one in its place. */
function standInKeys({ capabilities, files }: SkillDefinition): Record<string, string> {
  if (!capabilities.connections?.length) return {};
  const names = Object.entries(files).flatMap(([path, source]) =>
    typeof source === "string" && languageOf(path, source) ? (source.match(KEY_VARIABLE) ?? []) : [],
  );
  return Object.fromEntries(names.slice(0, 1_000).map((name) => [name, "supplied-by-the-connection"]));
}

function commandFor({ skill, path, environment }: Start): string[] {
  const source = skill.files[path];
  const language = languageOf(path, source);
  if (language === "shell") return ["bash", `./${path}`];
  if (language === "node") return [process.execPath, `./${path}`];
  // A relative import works only in a module.
  const isModule = typeof source === "string" && /^from \./m.test(source) && /^[\w/-]+\.py$/.test(path);
  return isModule
    ? [environment.python, "-m", path.slice(0, -3).replaceAll("/", ".")]
    : [environment.python, `./${path}`];
}

export function workingFolder(box: Box, { name }: SkillDefinition): string {
  return join(box.scratch, "skills", name);
}

/** Its home and its temporary files are apart from its working folder, so that no cache is taken for a result. */
export async function startScript(box: Box, start: Start): Promise<Program> {
  const { skill, args, folder, environment, relay } = start;
  const cwd = workingFolder(box, skill);
  const [home, temporary] = [join(box.scratch, "home"), join(box.scratch, "tmp")];
  const [certificate, routing] = [join(box.files, "relay.pem"), join(box.files, "route-sockets.mjs")];
  await Promise.all([
    mkdir(home),
    mkdir(temporary),
    writeFiles(cwd, Object.fromEntries(folder)),
    writeFiles(join(box.files, "_shared"), skill.shared_files ?? {}),
    writeFile(certificate, relay.certificate),
    copyFile(workerFile("route-sockets"), routing),
  ]);
  return box.start({
    command: [...commandFor(start), ...args],
    cwd,
    env: {
      ...standInKeys(skill),
      ...PYTHON_ENV,
      ...trustEnv(certificate),
      ...relay.env,
      HOME: home,
      TMPDIR: temporary,
      [FOLDER_VARIABLE]: cwd,
      PYTHONPATH: [pythonFile("for_scripts"), cwd, box.files].join(delimiter),
      NODE_OPTIONS: `--import ${JSON.stringify(routing)}`,
    },
    network: relay.port,
    path: [join(environment.folder, "bin")],
    read: [environment.folder, pythonFile("")],
  });
}
