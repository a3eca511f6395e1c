import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { root } from "./build/locations";

/** Runs a program in the project's folder with its output showing, and says whether it succeeded. */
export async function runProgram(
  command: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<boolean> {
  const PATH = [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  const child = spawn(command, args, { cwd: root, stdio: "inherit", env: { ...process.env, PATH, ...env } });
  try {
    const [code] = await once(child, "exit");
    return code === 0;
  } catch (error) {
    console.error(`Cannot run ${command}: ${error}`);
    return false;
  }
}
