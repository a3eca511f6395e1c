import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { root } from "./build/locations";

/** Runs a program in the project's folder and says whether it succeeded. Its output shows, or goes to `kept`. */
export async function runProgram(
  command: string,
  args: string[],
  env: Record<string, string> = {},
  kept?: Buffer[],
): Promise<boolean> {
  const PATH = [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  const child = spawn(command, args, {
    cwd: root,
    stdio: kept ? ["ignore", "pipe", "pipe"] : "inherit",
    env: { ...process.env, PATH, ...env },
  });
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => kept?.push(chunk));
  try {
    const [code] = await once(child, "close");
    return code === 0;
  } catch (error) {
    console.error(`Cannot run ${command}: ${error}`);
    return false;
  }
}
