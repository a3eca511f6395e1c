import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Output, Report } from "@/lib/cli/terminal/output";
import { pluralize } from "@/lib/platform/pluralize";

const HELP = `
Run it on the server's host, as its user, with its DATABASE_URL, SKILLYARD_DATA_DIR and SKILLYARD_SECRET.
The server may be running.`;

const LEFT_OUT =
  "The files and embedded databases of connections are missing from it, since this is not the server's secret. Set SKILLYARD_SECRET, and back up again.";

async function backup(given: string | undefined): Promise<Report> {
  const file = resolve(given ?? `skillyard-${new Date().toISOString().replace(/:|\..*/g, "")}Z.jsonl.gz`);
  if (existsSync(file)) throw new CommandError(EXIT.failed, `${file} exists already. Name a new file.`);
  const summary = await (await import("@/lib/cli/host/back-up-on-host")).backUpOnHost(file);
  return {
    ok: !summary.folders_left_out,
    value: { file, ...summary },
    lines: [
      `Backed up ${pluralize(summary.rows, "row")} and ${pluralize(summary.folders.length, "folder")} to ${file}.`,
      ...(summary.folders_left_out ? [LEFT_OUT] : []),
      "It does not hold SKILLYARD_SECRET, or the file `secret` of the data folder. Keep that too, somewhere else.",
    ],
  };
}

export function addBackup(program: Command, output: Output): void {
  program
    .command("backup")
    .description("Write the database and the connections' files to one file")
    .argument("[file]", "A new file. By default it is named after the time")
    .addHelpText("after", HELP)
    .action(async (file: string | undefined) => output.report(await backup(file)));
}
