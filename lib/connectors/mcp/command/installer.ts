import type { Launch } from "@/lib/processes/box";
import type { MachineSettings } from "./machine-settings";

/** One command of an install, which gets a box of its own. */
export type Step = { command: string[]; env?: Launch["env"]; mayFail?: boolean };

/** The two ways in which a package manager fills a folder. `options` name its registries. */
export type Installer = {
  machine: MachineSettings;
  /** What it needs of its own installation. */
  read: string[];
  /** Runs none of the packages' code, so it may have the logins. It fails for what must be built from source. */
  fetch: (options: string[]) => Step[];
  /** Removes what `fetch` noted of the registries, and gives the steps that run the packages' code. */
  finish: () => Promise<Step[]>;
  /** Removes what a failed `fetch` left. */
  undo: () => Promise<unknown>;
  /** Fetches and builds at once. */
  install: (options: string[]) => Step[];
};
