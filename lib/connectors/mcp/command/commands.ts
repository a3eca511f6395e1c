import { minBy } from "es-toolkit";
import type { Config } from "@/lib/platform/config";
import { Failure } from "@/lib/platform/failure";
import type { Platform } from "@/lib/platform/platform";
import type { Box, Launch } from "@/lib/processes/box";
import type { Confinement } from "@/lib/processes/confinement";
import { realPaths } from "@/lib/processes/grants";
import { checkFolders } from "./check-folders";
import type { Journal } from "./journal";
import { networkSettings } from "./machine-settings";
import { PackageCache } from "./package-cache";
import { planLaunch, startingFolder } from "./plan-launch";
import { readCommand } from "./read-command";
import { withVariables } from "./secrets";
import type { CommandSettings } from "./settings";

export const MAX_RUNNING_COMMANDS = 16;
export const IDLE_MS = 5 * 60_000;

type Running = { readonly idleSince: number | undefined; stop: () => Promise<unknown> };

/** `keep` says that its packages are still in use. */
type Prepared = { box: Box; launch: Launch; roots: string[]; keep: () => void };

/** Variables that name folders of the machine that the settings came from. */
const FOREIGN = /^(PATH|HOME|TMPDIR)$/;

/** What the MCP commands of one replica share: the sandbox, fetched packages, and a bound on their number. */
export class Commands {
  readonly now: () => number;
  readonly #config: Config;
  readonly #confinement: Confinement;
  readonly #packages: PackageCache;
  readonly #running = new Set<Running>();

  constructor(platform: Platform, confinement: Confinement) {
    const { config, now } = platform;
    this.now = () => now().getTime();
    this.#config = config;
    this.#confinement = confinement;
    this.#packages = new PackageCache(platform, confinement);
  }

  /** Makes room by stopping the one that has been idle for longest. */
  admit(newcomer: Running): void {
    if (this.#running.size >= MAX_RUNNING_COMMANDS) {
      const idle = [...this.#running].filter(({ idleSince }) => idleSince !== undefined);
      const oldest = minBy(idle, ({ idleSince }) => idleSince ?? 0);
      if (!oldest) throw new Failure("limit", "command.crowded", { max: MAX_RUNNING_COMMANDS });
      void oldest.stop();
    }
    this.#running.add(newcomer);
  }

  leave(running: Running): void {
    this.#running.delete(running);
  }

  stopIdle(): void {
    for (const running of this.#running)
      if (this.now() - (running.idleSince ?? this.now()) >= IDLE_MS) void running.stop();
  }

  /** A box with all that the command needs, which the caller closes. Rejects with a `Failure`. */
  async prepare(settings: CommandSettings, journal: Journal, onFetch: () => void): Promise<Prepared> {
    const { args = [], env = {}, folders = [], network } = settings;
    const command = readCommand([settings.command, ...args]);
    const python = await this.#confinement.python();
    const check = async (): Promise<void> => {
      const [problem] = await checkFolders(this.#config, settings, [python.path, ...python.folders]);
      if (problem) throw new Failure("unmet_dependency", { code: problem.code, message: problem.message });
    };
    await check();
    const granted = realPaths(folders.map(({ path }) => path));
    const box = await this.#confinement.open();
    try {
      const cwd = startingFolder(settings.cwd, granted) ?? box.scratch;
      let packages: string | undefined;
      const start = await planLaunch(
        { ...command, args: command.args.map((argument) => withVariables(argument, env)) },
        {
          python,
          granted,
          system: box.readable(),
          cwd,
          fetch: async (order) => {
            packages = await this.#packages.get(order, journal, onFetch);
            return packages;
          },
        },
      );
      // A fetch may have taken minutes.
      await check();
      const machine = network ? networkSettings() : undefined;
      const own = Object.entries(env).filter(([name]) => !FOREIGN.test(name));
      const launch: Launch = {
        cwd,
        ...start,
        env: { PYTHONUNBUFFERED: "1", ...machine?.env, ...start.env, ...Object.fromEntries(own) },
        path: [...(start.path ?? []), ...(env.PATH?.split(":").filter((path) => path.startsWith("/")) ?? [])],
        read: [...(start.read ?? []), ...(machine?.read ?? []), ...granted],
        write: folders.flatMap(({ path, read_only }) => (read_only ? [] : path)),
        network: network ? "direct" : "none",
      };
      return { box, launch, roots: granted, keep: () => void (packages && this.#packages.touch(packages)) };
    } catch (error) {
      await box.close();
      throw error;
    }
  }
}
