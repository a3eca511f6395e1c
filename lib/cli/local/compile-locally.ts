import { compilePython } from "@/lib/authoring/checks/compile-python";
import { loadConfig } from "@/lib/platform/config";
import { Confinement } from "@/lib/processes/confinement";
import { Environments } from "@/lib/processes/packages/environments";
import { PythonRunner } from "@/lib/runtime/python/python-runner";
import { Relay } from "@/lib/runtime/relay/relay";
import { pythonVariables } from "./install-locally";
import type { Library } from "./read-library";

/** Asks Python for the syntax errors of the skills that were asked for, and notes them in the library. */
export async function compileLocally({ skills, uncompiled }: Library): Promise<void> {
  const due = skills.flatMap(({ path, reading }) =>
    reading.ok && reading.document.entry ? [{ path, document: reading.document }] : [],
  );
  if (due.length === 0) return;

  const config = loadConfig(pythonVariables());
  const [confinement, relay] = [new Confinement(config), new Relay()];
  const python = new PythonRunner({
    confinement,
    relay,
    environments: new Environments(config, confinement),
  });
  try {
    for (const { path, document } of due) uncompiled.set(path, await compilePython({ python }, document));
  } finally {
    for (const part of [python, confinement, relay]) await part.close();
  }
}
