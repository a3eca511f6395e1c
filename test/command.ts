import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { bundleFile, serverName } from "@/tooling/build/locations";

/** The tests' own bundle, so that they leave a running server's alone. */
export const COMMAND_NAME = `${serverName}.test`;
export const COMMAND_FILE = bundleFile(COMMAND_NAME);

/** Runs the bundled `skillyard` command. It sees only the variables that it is given. */
export async function runCommand(args, { cwd, env = {}, input = "" }) {
  const { PATH, NODE_OPTIONS, SKILLYARD_PACKAGE_CACHE } = process.env;
  const child = spawn(process.execPath, [COMMAND_FILE, ...args], {
    cwd,
    env: { PATH, NODE_OPTIONS, SKILLYARD_PACKAGE_CACHE, ...env },
  });
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr, json: args.includes("--json") ? JSON.parse(stdout) : undefined };
}
