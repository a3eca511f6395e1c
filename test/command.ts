import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { bundleFile } from "@/scripts/build/locations";

/** Runs the bundled `skillyard` command. It sees only the variables that it is given. */
export async function runCommand(bundle, args, { cwd, env = {}, input = "" }) {
  const child = spawn(process.execPath, [bundleFile(bundle), ...args], {
    cwd,
    env: { PATH: process.env.PATH, NODE_OPTIONS: process.env.NODE_OPTIONS, ...env },
  });
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr, json: args.includes("--json") ? JSON.parse(stdout) : undefined };
}
