import type { Command } from "commander";
import type { Output, Report } from "@/lib/cli/terminal/output";
import { pluralize } from "@/lib/platform/pluralize";

const HELP = `
It restores into DATABASE_URL, or else the embedded database of SKILLYARD_DATA_DIR, whichever made the backup.
No server may be running on it. If the restore fails, the database is as it was.`;

const OTHER_SECRET =
  "Warning: it was made under another secret. Connections cannot be read until SKILLYARD_SECRET is set to that one, which may be in the file `secret` of the old data folder.";

async function restore(file: string, replace: boolean): Promise<Report> {
  const restored = await (await import("@/lib/cli/host/restore-on-host")).restoreOnHost(file, replace);
  return {
    ok: true,
    value: restored,
    lines: [
      ...(restored.set_aside
        ? [`The old database could not be opened. Its files are in ${restored.set_aside}.`]
        : []),
      `Restored ${pluralize(restored.rows, "row")}, as of ${restored.created_at}.`,
      ...(restored.secret_matches ? [] : [OTHER_SECRET]),
    ],
  };
}

export function addRestore(program: Command, output: Output): void {
  program
    .command("restore")
    .description("Load a backup into an empty database")
    .argument("<file>", "From `skillyard backup`, or a daily backup")
    .option("--replace", "Erase what Skillyard has in the database")
    .addHelpText("after", HELP)
    .action(async (file: string, { replace = false }) => output.report(await restore(file, replace)));
}
