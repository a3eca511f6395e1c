import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { codeOf } from "@/lib/platform/startup-error";

/** The text of a file, or of standard input for `-`. */
export async function readText(path: string): Promise<string> {
  const { decodeText } = await import("@/lib/formats/text/decode-text");
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw new CommandError(EXIT.usage, `Cannot read ${path} (${codeOf(error)}). Check the path.`);
  });
  const text = decodeText(bytes);
  if (text === undefined) throw new CommandError(EXIT.usage, `${path} is not UTF-8 text. Save it as UTF-8.`);
  return text;
}
