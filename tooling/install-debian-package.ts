import { findProgram } from "./find-program";
import { runProgram } from "./run-program";

/** Does nothing unless this is root on a system with apt. */
export async function installDebianPackage(name: string): Promise<void> {
  if (process.getuid?.() !== 0 || !findProgram(["apt-get"])) return;
  console.log(`Installing ${name} with apt…`);
  await runProgram("apt-get", ["update", "-qq"]);
  await runProgram("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", name], {
    DEBIAN_FRONTEND: "noninteractive",
  });
}
