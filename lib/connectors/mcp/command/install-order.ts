import { dirname } from "node:path";
import { HIDDEN } from "@/lib/connectors/kind";
import type { Config } from "@/lib/platform/config";
import { Failure } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import { scrubberFor } from "@/lib/platform/scrub";
import type { Launch } from "@/lib/processes/box";
import type { Confinement } from "@/lib/processes/confinement";
import type { Ending } from "@/lib/processes/program";
import type { Step } from "./installer";
import { Journal } from "./journal";
import { networkSettings } from "./machine-settings";
import { npmInstaller } from "./npm-installer";
import type { Order } from "./read-command";
import { uvInstaller } from "./uv-installer";
import { type Access, networkOnly, withoutLogins } from "./without-logins";

export const FETCH_MS = 10 * 60_000;
/** Package managers start a worker for each core. */
const LIMITS = { memory: 2_048, disk: 4_096, files: 300_000, processes: 256, threads: 1_024 };

async function runInBox(
  confinement: Confinement,
  launch: Launch,
  printed: Journal,
  late: AbortSignal,
): Promise<Ending> {
  const box = await confinement.open();
  try {
    const program = box.start({ ...launch, network: "direct", limits: LIMITS });
    program.stdin.end();
    if (late.aborted) program.stop();
    late.addEventListener("abort", () => program.stop());
    const followed = Promise.all([printed.follow(program.stdout), printed.follow(program.stderr)]);
    const ending = await program.ended;
    await box.close();
    await followed;
    return ending;
  } finally {
    await box.close();
  }
}

/**
 * Fills `folder` from boxes that have the network, and none of a connection's variables or folders. A box has either
 * the registries' logins or a package's own code, and never both.
 */
export async function installOrder(
  { confinement, config }: { confinement: Confinement; config: Config },
  order: Order,
  folder: string,
  journal: Journal,
): Promise<void> {
  const { manager, options } = order;
  const python = await confinement.python();
  const installer = await (manager === "npm"
    ? npmInstaller(order, folder, python)
    : uvInstaller(order, folder, python, config.processes.pythonIndexUrl));
  const printed = new Journal(scrubberFor(installer.machine.secrets, HIDDEN), journal);
  const late = AbortSignal.timeout(FETCH_MS);

  /** Gives the exit code of the step that failed, or 0. */
  const run = async (steps: Step[], access: Access): Promise<number> => {
    for (const { command, env, mayFail } of steps) {
      const launch = {
        command,
        env: { ...access.env, ...env },
        path: [dirname(python.path)],
        read: [...installer.read, ...access.read],
        write: [folder],
      };
      const { code, failure } = await runInBox(confinement, launch, printed, late);
      if (late.aborted) throw failed(inWords("command.fetch_late", { minutes: FETCH_MS / 60_000 }));
      if (failure) throw failed(failure.message);
      if (code !== 0 && !mayFail) return code;
    }
    return 0;
  };
  const failed = (how: string, hasLogins = false): Failure =>
    new Failure("upstream", "command.fetch_failed", { manager, how, hasLogins, transient: true });

  const full = { ...installer.machine, options };
  const open = withoutLogins(full);
  if (open === full) {
    const code = await run(installer.install(options), full);
    if (code !== 0) throw failed(inWords("command.exited", { code }));
    return;
  }
  let code = await run(installer.fetch(options), full);
  const isFetched = code === 0;
  if (isFetched) code = await run(await installer.finish(), networkOnly(networkSettings()));
  else if (open) {
    printed.add({ text: inWords("command.fetch_again") });
    await installer.undo();
    code = await run(installer.install(open.options), open);
  }
  if (code !== 0) throw failed(inWords("command.exited", { code }), !isFetched);
}
