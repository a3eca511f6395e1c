import { execFile } from "node:child_process";
import { promisify } from "node:util";
import which from "which";
import { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import { pythonFile } from "@/lib/platform/paths";

const pythonSchema = z.object({
  /** The interpreter itself, behind any shim or virtual environment. */
  path: z.string(),
  /** Such as `3.12`. */
  version: z.string(),
  /** Tells apart the interpreters whose compiled packages differ, such as `cpython-312-linux-x86_64`. */
  tag: z.string(),
  /** Where its standard library and its own shared libraries are. */
  folders: z.array(z.string()),
  /** What the sandbox needs and this machine does not have. */
  lacks: z.string().nullable(),
});

export type Python = z.output<typeof pythonSchema>;

const NAMES = ["python3", ...[15, 14, 13, 12, 11, 10].map((minor) => `python3.${minor}`), "python"];

async function probe(path: string): Promise<Python | undefined> {
  try {
    const { stdout } = await promisify(execFile)(path, ["-I", "-S", "-B", pythonFile("probe.py")], {
      timeout: 20_000,
    });
    return pythonSchema.parse(JSON.parse(stdout));
  } catch {
    return undefined;
  }
}

/** The first Python that can run in the sandbox. Rejects with a `Failure` that says what to install. */
export async function findPython(chosen: string | undefined): Promise<Python> {
  let lacks: string | undefined;
  for (const name of chosen ? [chosen] : NAMES) {
    for (const path of (await which(name, { all: true, nothrow: true })) ?? []) {
      const python = await probe(path);
      if (python?.lacks === null) return python;
      lacks ??= python?.lacks;
    }
  }
  if (lacks) throw new Failure("unmet_dependency", "process.no_sandbox", { lacks });
  throw new Failure("unmet_dependency", chosen ? "process.bad_python" : "process.no_python");
}
