import type { Config } from "./config";

/** Where a link to this server leads when no request says. */
export function consoleOrigin({ publicUrl, port }: Pick<Config, "publicUrl" | "port">): string {
  return publicUrl ?? `http://127.0.0.1:${port}`;
}
