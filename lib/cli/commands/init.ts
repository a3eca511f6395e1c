import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { skillTemplate } from "@/lib/cli/local/skill-template";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Output, Report } from "@/lib/cli/terminal/output";
import { isClutter, PYTHON_STUBS } from "@/lib/formats/folder/file-names";
import { appRoot } from "@/lib/platform/paths";
import { codeOf } from "@/lib/platform/startup-error";

async function requireEmpty(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return [];
    throw codeOf(error) === "ENOTDIR"
      ? new CommandError(EXIT.failed, `A file is in the way of ${folder}. Pick another path.`)
      : error;
  });
  if (!names.every(isClutter))
    throw new CommandError(
      EXIT.failed,
      `${folder} already has files, so nothing was written. Pick a new folder.`,
    );
}

/** For an editor and mypy, which also find them in the folder above. */
async function addStubs(folder: string): Promise<string[]> {
  const missing = PYTHON_STUBS.filter((name) =>
    [".", ".."].every((place) => !existsSync(join(folder, place, name))),
  );
  for (const name of missing) await copyFile(join(appRoot(), "skills", name), join(folder, name));
  return missing;
}

async function init(
  folder: string,
  { description, python = false }: { description: string; python?: boolean },
): Promise<Report> {
  const [{ validName }, { readSkillFolder }, { findErrors }, { describeProblems }] = await Promise.all([
    import("@/lib/formats/folder/valid-name"),
    import("@/lib/formats/folder/read-skill-folder"),
    import("@/lib/authoring/checks/check-skill"),
    import("@/lib/platform/refusal"),
  ]);
  const name = validName(basename(resolve(folder)));
  const files = Object.entries(skillTemplate(name, description, python));
  const reading = readSkillFolder(new Map(files.map(([path, text]) => [path, Buffer.from(text)])), {
    folderName: name,
  });
  const fault = reading.ok ? describeProblems(findErrors(reading.document)) : reading.reason;
  if (fault) throw new CommandError(EXIT.usage, fault);

  await requireEmpty(folder);
  await mkdir(folder, { recursive: true });
  for (const [path, text] of files) await writeFile(join(folder, path), text, { flag: "wx" });
  const paths = [...files.map(([path]) => path), ...(python ? await addStubs(folder) : [])];
  return {
    ok: true,
    value: { name, path: folder, files: paths },
    lines: [
      `Made the skill "${name}" in ${folder}: ${paths.join(", ")}.`,
      `Next: check, test or push that folder, or run it with --args '{"name":"Ada"}'.`,
    ],
  };
}

export function addInit(program: Command, output: Output): void {
  program
    .command("init")
    .description("Make a new skill's folder, with code and tests")
    .argument("<folder>", "New or empty. It names the skill")
    .option("--description <text>", "What the skill does, for the model", "Greet a person by name.")
    .option("--python", "Write its code in Python, with type stubs beside it")
    .action(async (folder: string, options) => output.report(await init(folder, options)));
}
