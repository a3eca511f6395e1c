import { existsSync } from "node:fs";
import type { ServerOptions } from "@/lib/cli/remote/connect";

/** Whether a word names files or a server's skill. One that could be either names the files, unless --url is given. */
export function isPath(word: string, { url }: ServerOptions): boolean {
  if (word.includes("/") || word.startsWith(".") || /\.py(:|$)/.test(word)) return true;
  return existsSync(word) && !(url && /^[\w-]+(@.+)?$/.test(word));
}
