import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import type { Launch } from "@/lib/processes/box";
import type { Python } from "@/lib/processes/find-python";
import { isWithin } from "@/lib/processes/grants";
import { realPlace } from "./check-folders";
import { findProgram } from "./find-program";
import { type Command, type Order, programName } from "./read-command";
import { readOwnFile } from "./read-own-file";
import { readProject } from "./read-project";

export type Setting = {
  python: Python;
  /** The real paths of the connection's folders, and of what every box may read. */
  granted: string[];
  system: string[];
  cwd: string;
  /** Gives the folder in which the order is installed. */
  fetch: (order: Order) => Promise<string>;
};

type Start = Pick<Launch, "command" | "read" | "path" | "cwd" | "env">;
type Of<Kind> = Extract<Command, { kind: Kind }>;

export const SCRIPT = /\.([cm]?[jt]s|py|sh|rb|jar)$/;
const INTERPRETER = /^(node|python[\d.]*|py|deno|bun|tsx|ts-node|sh|bash|ruby|java|mcp|fastmcp)$/;
const SCRIPT_BLOCK = /^# \/\/\/ script\r?\n((?:#.*\r?\n){1,500}?)# \/\/\/\s/;

const namesSchema = z.record(z.string(), z.string());
const manifestSchema = z.object({
  dependencies: namesSchema.optional(),
  bin: z.string().or(namesSchema).optional(),
});

/** The project that a script or a virtual environment belongs to, as far as its path tells. */
export function projectOf(path: string): string {
  return dirname(path).replace(/\/(\.?venv|node_modules)\/.*|\/(dist|build|src|bin)$/, "") || "/";
}

async function requireSeen(
  path: string,
  { granted, system }: Setting,
  folder = projectOf(path),
): Promise<void> {
  const real = await realPlace(path);
  if (![...granted, ...system].some((each) => isWithin(real, each))) {
    const isLink = real !== path && granted.some((each) => isWithin(path, each));
    throw new Failure(
      "unmet_dependency",
      "command.not_granted",
      isLink ? { path: real, folder: projectOf(real) } : { path, folder },
    );
  }
  if (!existsSync(real)) throw new Failure("unmet_dependency", "command.no_file", { path });
}

async function requireScript(program: string, args: string[], setting: Setting): Promise<void> {
  const script = args.find((word) => !word.startsWith("-") && word !== "run");
  if (
    !INTERPRETER.test(programName(program)) ||
    !script ||
    !SCRIPT.test(script) ||
    args.slice(0, args.indexOf(script)).some((flag) => /^-(m|l?c|e|-eval)$/.test(flag))
  )
    return;
  if (!script.startsWith("/") && !setting.granted.some((folder) => isWithin(setting.cwd, folder)))
    throw new Failure("unmet_dependency", "command.relative_script", { script });
  await requireSeen(resolve(setting.cwd, script), setting);
}

async function startProgram({ program, args }: Of<"program">, setting: Setting): Promise<Start> {
  const name = programName(program);
  const path = resolve(setting.cwd, program);
  // Settings from another machine often name its Node or Python by their full path.
  const isByName =
    !program.includes("/") || (INTERPRETER.test(name) && !/venv\//.test(path) && !existsSync(path));
  if (!isByName) await requireSeen(path, setting);
  await requireScript(program, args, setting);
  if (isByName) {
    const found = await findProgram(name, setting.python);
    return { command: [found.path, ...args], read: found.read, path: [dirname(setting.python.path)] };
  }
  return { command: [path, ...args], path: [dirname(path), dirname(setting.python.path)] };
}

/** As npx chooses: the package's only program, or else the one with its name. */
async function programOfPackage(folder: string): Promise<string> {
  const read = async (...place: string[]): Promise<z.output<typeof manifestSchema>> =>
    manifestSchema.parse(
      JSON.parse((await readOwnFile(join(folder, ...place, "package.json"), [folder])) ?? "{}"),
    );
  const [name = ""] = Object.keys((await read()).dependencies ?? {});
  const { bin = {} } = await read("node_modules", name);
  const own = name.replace(/^@.*\//, "");
  return typeof bin !== "string" && new Set(Object.values(bin)).size === 1
    ? (Object.keys(bin)[0] ?? own)
    : own;
}

async function startPackage({ order, program, args }: Of<"package">, setting: Setting): Promise<Start> {
  const local = order.packages.find((each) => /^(\.|\/|~|file:)/.test(each));
  if (local) throw new Failure("unmet_dependency", "command.local_package", { path: local });
  await requireScript(program ?? order.packages[0] ?? "", args, setting);
  const folder = await setting.fetch(order);
  const bin = join(folder, order.manager === "npm" ? "node_modules/.bin" : "venv/bin");
  const name = program ?? (await programOfPackage(folder));
  if (name !== "node" && !existsSync(join(bin, name)))
    throw new Failure("unmet_dependency", "command.not_in_package", { name, manager: order.manager });
  return { command: [name, ...args], read: [folder], path: [bin] };
}

/** `uv run`, without letting uv write in the folder or giving its fetch a sight of it. */
async function startProject(command: Of<"project">, outer: Setting): Promise<Start> {
  const { order, program, args } = command;
  const cwd = resolve(outer.cwd, command.directory ?? ".");
  const setting = { ...outer, cwd };
  const root = resolve(cwd, command.project ?? ".");
  if (command.directory) await requireSeen(cwd, setting, cwd);
  if (command.project) await requireSeen(root, setting, root);
  const words = program.endsWith(".py") ? ["python", program, ...args] : [program, ...args];
  await requireScript(words[0] ?? "", words.slice(1), setting);

  const script = program.endsWith(".py")
    ? await readOwnFile(resolve(cwd, program), setting.granted)
    : undefined;
  const block = SCRIPT_BLOCK.exec(script?.slice(script.indexOf("# /// script")) ?? "")?.[1]?.replace(
    /^# ?/gm,
    "",
  );
  const own = join(root, ".venv", "bin");
  if (!block && order.packages.length === 0 && existsSync(join(own, "python"))) {
    await requireSeen(join(own, "python"), setting);
    return { command: words, cwd, path: [own] };
  }
  const manifest = join(root, "pyproject.toml");
  const { dependencies, scripts, python, locked } = await readProject(
    block
      ? { toml: block, path: program, lock: resolve(cwd, `${program}.lock`) }
      : {
          toml: (await readOwnFile(manifest, setting.granted)) ?? "",
          path: manifest,
          lock: join(root, "uv.lock"),
        },
    setting.granted,
  );
  const folder = await setting.fetch({
    ...order,
    packages: [...dependencies, ...order.packages],
    python: order.python ?? python,
    locked,
  });
  const entry = Object.hasOwn(scripts, program) && scripts[program];
  const call = "import pkgutil, sys; sys.exit(pkgutil.resolve_name(sys.argv.pop(1))())";
  return {
    command: entry ? ["python", "-c", call, entry, ...args] : words,
    cwd,
    read: [folder],
    path: [join(folder, "venv/bin")],
    env: block ? {} : { PYTHONPATH: `${join(root, "src")}:${root}` },
  };
}

/** The folder that a command starts in, if it has any. */
export function startingFolder(cwd: string | undefined, granted: string[]): string | undefined {
  if (cwd && !existsSync(cwd)) throw new Failure("unmet_dependency", "command.no_folder", { path: cwd });
  return cwd ? realpathSync(cwd) : granted.find((path) => statSync(path).isDirectory());
}

/** What to run in the box, once its packages are there. Rejects with a `Failure` that says what is missing. */
export function planLaunch(command: Command, setting: Setting): Promise<Start> {
  if (command.kind === "program") return startProgram(command, setting);
  return command.kind === "package" ? startPackage(command, setting) : startProject(command, setting);
}
