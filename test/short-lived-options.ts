import { fileURLToPath } from "node:url";

/** Node refuses V8's own flags in `NODE_OPTIONS`, so a preloaded file sets them. */
const PRELOAD = `--require ${JSON.stringify(fileURLToPath(new URL("short-lived.cjs", import.meta.url)))}`;

/** True in a test, and false in a benchmark. */
export function isShortLived(): boolean {
  return process.env.NODE_OPTIONS?.includes(PRELOAD) ?? false;
}

export function shortLivedOptions(): string {
  const given = process.env.NODE_OPTIONS ?? "";
  return isShortLived() ? given : `${given} ${PRELOAD}`.trim();
}
