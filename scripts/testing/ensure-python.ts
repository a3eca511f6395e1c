import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findPython } from "@/lib/processes/find-python";
import { root } from "@/tooling/build/locations";
import { findProgram } from "@/tooling/find-program";
import { installDebianPackage } from "@/tooling/install-debian-package";
import { runProgram } from "@/tooling/run-program";

const OWN = join(root, "node_modules", ".cache", "python");

/** A Python that runs in the sandbox and can make environments: the machine's, else Debian's, else conda-forge's. */
export async function ensurePython(): Promise<void> {
  if (await pythonWorks()) return;
  if (existsSync(OWN) && (await ownWorks())) return;
  await installDebianPackage("python3", "python3-venv", "libseccomp2");
  if (await pythonWorks()) return;
  if (findProgram(["micromamba"])) {
    const packages = ["python=3.12", ...(process.platform === "linux" ? ["libseccomp"] : [])];
    await runProgram("micromamba", ["create", "-y", "-q", "-p", OWN, "-c", "conda-forge", ...packages]);
    if (await ownWorks()) return;
  }
  const { path } = await findPython(undefined);
  throw new Error(`${path} cannot make an environment with pip. Install the package python3-venv.`);
}

function ownWorks(): Promise<boolean> {
  process.env.PATH = [join(OWN, "bin"), process.env.PATH].join(delimiter);
  return pythonWorks();
}

async function pythonWorks(): Promise<boolean> {
  const python = await findPython(undefined).catch(() => undefined);
  if (!python || spawnSync(python.path, ["-c", "import ensurepip"]).status !== 0) return false;
  console.log(`Using Python ${python.version}.`);
  return true;
}
