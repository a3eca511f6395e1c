import type { Command } from "commander";
import type { CheckedFolder } from "@/lib/cli/local/check-library";
import type { Output, Report } from "@/lib/cli/terminal/output";
import { pluralize } from "@/lib/platform/pluralize";

function describe({ path, errors, warnings, needs }: CheckedFolder, fails: boolean): string[] {
  return [
    `${fails ? "FAIL" : "ok  "}  ${path}`,
    ...errors.map((message) => `      error: ${message}`),
    ...warnings.map((message) => `      warning: ${message}`),
    ...Object.entries(needs).flatMap(([kind, names]) =>
      names.length > 0 ? `      needs ${kind}: ${names.join(", ")}` : [],
    ),
  ];
}

async function check(paths: string[], { strict }: { strict?: true }): Promise<Report> {
  const { readLibrary } = await import("@/lib/cli/local/read-library");
  const { checkLibrary } = await import("@/lib/cli/local/check-library");
  const { compileLocally } = await import("@/lib/cli/local/compile-locally");
  const { installLocally } = await import("@/lib/cli/local/install-locally");
  const { checkSettings } = await import("@/lib/cli/repository/check-settings");
  const { scanDirectory } = await import("@/lib/authoring/folder/scan-directory");
  const folders: CheckedFolder[] = [];
  for (const path of paths) {
    const settings = await checkSettings(path);
    folders.push(...settings);
    if (settings.length > 0 && (await scanDirectory(path)).length === 0) continue;
    const library = await readLibrary(path);
    await compileLocally(library);
    await installLocally(library);
    folders.push(...checkLibrary(library));
  }
  const fails = ({ errors, warnings }: CheckedFolder): boolean =>
    errors.length + (strict ? warnings.length : 0) > 0;
  const failed = folders.filter(fails).length;
  return {
    ok: failed === 0,
    value: { ok: failed === 0, checked: folders.length, failed, folders },
    lines: [
      ...folders.flatMap((folder) => describe(folder, fails(folder))),
      `${pluralize(folders.length, "folder")} checked, ${failed} failed.`,
    ],
  };
}

export function addCheck(program: Command, output: Output): void {
  program
    .command("check")
    .description("Validate skills' folders, with no server and no database")
    .argument("[folders...]", "A skill's folder, a folder of them, or a Python file", ["."])
    .option("--strict", "Fail on warnings too")
    .action(async (paths: string[], options) => output.report(await check(paths, options)));
}
