import { dirname, join } from "node:path";
import { HIDDEN } from "@/lib/connectors/kind";
import type { Config } from "@/lib/platform/config";
import { Failure } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import { scrubberFor } from "@/lib/platform/scrub";
import type { Launch } from "@/lib/processes/box";
import type { Confinement } from "@/lib/processes/confinement";
import type { Python } from "@/lib/processes/find-python";
import { findProgram } from "./find-program";
import { Journal } from "./journal";
import { type MachineSettings, npmSettings, uvSettings } from "./machine-settings";
import type { Order } from "./read-command";

export const FETCH_MS = 10 * 60_000;
/** Package managers start a worker for each core. */
const LIMITS = { memory: 2_048, disk: 4_096, files: 300_000, processes: 256, threads: 1_024 };

type Job = { steps: string[][]; machine: MachineSettings } & Pick<Launch, "read" | "env">;

async function npmJob({ packages, options }: Order, folder: string, python: Python): Promise<Job> {
  const npm = await findProgram("npm", python);
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier"];
  return {
    steps: [[npm.path, "install", "--prefix", folder, ...quiet, ...options, "--", ...packages]],
    machine: await npmSettings(),
    read: npm.read,
  };
}

async function uvJob(order: Order, folder: string, python: Python, mirror: string | undefined): Promise<Job> {
  const uv = await findProgram("uv", python);
  const venv = join(folder, "venv");
  // It will be read-only, so Python cannot compile it as it goes.
  const install = [
    "pip",
    "install",
    "--python",
    venv,
    "--compile-bytecode",
    ...order.options,
    "--",
    ...order.packages,
  ];
  return {
    steps: [
      [uv.path, "venv", "--quiet", "--python", order.python ?? python.path, venv],
      ...(order.packages.length > 0 ? [[uv.path, ...install]] : []),
    ],
    machine: await uvSettings(python.path, mirror),
    read: uv.read,
    env: { UV_NO_CONFIG: "1", UV_LINK_MODE: "copy", UV_PYTHON_INSTALL_DIR: join(folder, "python") },
  };
}

/** Fills `folder` from boxes that have the network, and none of a connection's variables or folders. */
export async function installOrder(
  { confinement, config }: { confinement: Confinement; config: Config },
  order: Order,
  folder: string,
  journal: Journal,
): Promise<void> {
  const python = await confinement.python();
  const {
    steps,
    machine,
    read = [],
    env,
  } = await (order.manager === "npm"
    ? npmJob(order, folder, python)
    : uvJob(order, folder, python, config.processes.pythonIndexUrl));
  const printed = new Journal(scrubberFor(machine.secrets, HIDDEN), journal);
  const late = AbortSignal.timeout(FETCH_MS);
  for (const command of steps) {
    const box = await confinement.open();
    try {
      const program = box.start({
        command,
        env: { ...machine.env, ...env },
        path: [dirname(python.path)],
        read: [...read, ...machine.read],
        write: [folder],
        network: "direct",
        limits: LIMITS,
      });
      program.stdin.end();
      late.addEventListener("abort", () => program.stop());
      const followed = Promise.all([printed.follow(program.stdout), printed.follow(program.stderr)]);
      const { code, failure } = await program.ended;
      if (code === 0 && !failure) continue;
      await box.close();
      await followed;
      const how = late.aborted
        ? inWords("command.fetch_late", { minutes: FETCH_MS / 60_000 })
        : failure?.message;
      throw new Failure("upstream", "command.fetch_failed", {
        manager: order.manager,
        how: how ?? inWords("command.exited", { code }),
        detail: printed.text.slice(-2_000).trim(),
        transient: true,
      });
    } finally {
      await box.close();
    }
  }
}
