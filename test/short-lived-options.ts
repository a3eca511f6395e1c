import { fileURLToPath } from "node:url";

/** `NODE_OPTIONS` with `short-lived.cjs` preloaded. Node refuses V8's own flags in that variable. */
export function shortLivedOptions(): string {
  const preload = `--require ${JSON.stringify(fileURLToPath(new URL("short-lived.cjs", import.meta.url)))}`;
  const given = process.env.NODE_OPTIONS ?? "";
  return given.includes(preload) ? given : `${given} ${preload}`.trim();
}
