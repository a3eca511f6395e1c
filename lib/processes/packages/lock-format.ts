import { isMarker } from "./marker";

/** With a `marker`, only some machines install it. */
export type Pin = { name: string; version: string; marker: string; hashes: string[] };

/** `origins` are the requirements that it was made from. */
export type Lock = { origins: string[]; pins: Pin[] };

const ORIGIN = /^# ((?:for|within): [ -~]+)$/;
const PIN = /^([a-z0-9](?:[a-z0-9-]*[a-z0-9])?)==([0-9][\w.+!-]{0,99})(?: ; (.+))? \\$/;
const HASH = /^ {4}--hash=sha256:([0-9a-f]{64})( \\)?$/;

/** It is also a requirements file that pip can install. */
export function writeLock({ origins, pins }: Lock): string {
  const entries = pins.map(({ name, version, marker, hashes }) =>
    [
      `${name}==${version}${marker && ` ; ${marker}`}`,
      ...hashes.map((hash) => `    --hash=sha256:${hash}`),
    ].join(" \\\n"),
  );
  return [...origins.map((origin) => `# ${origin}`), ...entries, ""].join("\n");
}

/** Takes only what `writeLock` writes, since anyone who can save may send one. Otherwise gives the first bad line. */
export function readLock(text: string): Lock | { badLine: number } {
  const lock: Lock = { origins: [], pins: [] };
  const lines = text.trimEnd().split(/\r?\n/);
  const names = new Set<string>();
  let open: Pin | undefined;
  for (const [index, line] of lines.entries()) {
    const [, origin] = ORIGIN.exec(line) ?? [];
    const [, name, version = "", marker = ""] = PIN.exec(line) ?? [];
    const [, hash, goesOn] = HASH.exec(line) ?? [];
    if (open && hash) {
      open.hashes.push(hash);
      if (!goesOn) open = undefined;
    } else if (!open && name && !names.has(name) && (!marker || isMarker(marker))) {
      open = { name, version, marker, hashes: [] };
      lock.pins.push(open);
      names.add(name);
    } else if (origin && lock.pins.length === 0) lock.origins.push(origin);
    else return { badLine: index + 1 };
  }
  return open ? { badLine: lines.length } : lock;
}

/** Empty, for what is not a lock. */
export function lockIn(text: string | undefined): Lock {
  const lock = readLock(text ?? "");
  return "pins" in lock ? lock : { origins: [], pins: [] };
}
