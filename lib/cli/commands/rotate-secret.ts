import type { Command } from "commander";
import type { Output, Report } from "@/lib/cli/terminal/output";
import { pluralize } from "@/lib/platform/pluralize";

const HELP = `
With SKILLYARD_SECRET and SKILLYARD_PREVIOUS_SECRET set, it encrypts under the first what only the second opens.
With neither, it replaces the secret in the data folder, and the server must be stopped. See docs/reference/security.md.`;

async function rotate(): Promise<Report> {
  const result = await (await import("@/lib/cli/host/rotate-on-host")).rotateOnHost();
  const { resealed, unreadable, retired } = result;
  const lines = [
    `Encrypted ${pluralize(resealed, "value")} under the new secret. Older backups still need the old one.`,
  ];
  if (retired) lines.push(`The data folder has the new secret, and the old one is in ${retired}.`);
  if (unreadable > 0)
    lines.push(
      `Neither secret opens ${pluralize(unreadable, "value")}. Check that the old secret is the right one.`,
    );
  else if (!retired) lines.push("SKILLYARD_PREVIOUS_SECRET can be removed.");
  return { ok: unreadable === 0, value: result, lines };
}

export function addRotateSecret(program: Command, output: Output): void {
  program
    .command("rotate-secret")
    .description("Encrypt stored secrets under a new SKILLYARD_SECRET")
    .addHelpText("after", HELP)
    .action(async () => output.report(await rotate()));
}
