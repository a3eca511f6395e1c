import type { Command } from "commander";
import type { Output, Report } from "@/lib/cli/terminal/output";
import type { Restored } from "@/lib/platform/backup/restore-all";
import { pluralize } from "@/lib/platform/pluralize";

const HELP = `
It restores into DATABASE_URL, or else the embedded database of SKILLYARD_DATA_DIR, whichever made the backup.
No server may be running on it. If the restore fails, the database and the files are as they were.`;

const OTHER_SECRET =
  "Warning: it was made under another secret. Connections cannot be read until SKILLYARD_SECRET is set to that one, which may be in the file `secret` of the old data folder. Their files and embedded databases were left out: set it, and restore again with --replace.";

function aboutAccess({ kept_revoked: kept, created_at }: Restored): string {
  if (!kept)
    return `Keys, tokens and users are as of ${created_at}. Revoke again any that you revoked after that.`;
  return `Revoked after the backup, and not brought back: ${pluralize(kept.agent_keys, "key")}, ${pluralize(kept.api_tokens, "token")} and ${pluralize(kept.users, "user")}.`;
}

async function restore(file: string, replace: boolean): Promise<Report> {
  const restored = await (await import("@/lib/cli/host/restore-on-host")).restoreOnHost(file, replace);
  return {
    ok: true,
    value: restored,
    lines: [
      ...(restored.set_aside
        ? [`The old database could not be opened. Its files are in ${restored.set_aside}.`]
        : []),
      `Restored ${pluralize(restored.rows, "row")} and ${pluralize(restored.folders.length, "folder")}, as of ${restored.created_at}.`,
      ...(restored.replaced ? [`The files that were there before are in ${restored.replaced}.`] : []),
      `Ended ${pluralize(restored.ended.calls, "unfinished call")} and ${pluralize(restored.ended.sessions, "session")}.`,
      aboutAccess(restored),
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
