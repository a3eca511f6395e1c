import { findProgram } from "./find-program";
import { runProgram } from "./run-program";

/** Does nothing unless this is root on a system with apt. */
export async function installDebianPackage(...names: string[]): Promise<void> {
  if (process.getuid?.() !== 0 || !findProgram(["apt-get"])) return;
  console.log(`Installing ${names.join(", ")} with apt…`);
  await runProgram("apt-get", ["update", "-qq"]);
  await runProgram("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...names], {
    DEBIAN_FRONTEND: "noninteractive",
  });
}
