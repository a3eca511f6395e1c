import { Failure } from "@/lib/platform/failure";

/** What a package manager is asked for. It is all that the fetch gets to know. */
export type Order = {
  manager: "npm" | "uv";
  packages: string[];
  options: string[];
  python?: string;
  /** Constraints from a lock. */
  locked?: string[];
};

export type Command =
  | { kind: "program"; program: string; args: string[] }
  /** Without `program`, it is the one that the first package offers. */
  | { kind: "package"; order: Order; program?: string; args: string[] }
  | { kind: "project"; order: Order; directory?: string; project?: string; program: string; args: string[] };

const CONTAINERS = ["docker", "podman", "nerdctl", "docker-compose", "wsl"];
const NPM_VALUES =
  "-p --package --registry --loglevel --cache --prefix --userconfig --node-options -c --call";
const UV_INDEXES =
  "--index --default-index -i --index-url --extra-index-url -f --find-links --index-strategy --prerelease --exclude-newer --resolution";
const UV_VALUES = `${UV_INDEXES} --from -w --with -p --python --directory --project --cache-dir --color --link-mode --refresh-package --reinstall-package --python-preference`;
const UV_UNSUPPORTED =
  /^--(with-(editable|requirements)|env-file|extra|group|package|constraints?|overrides?)$/;

/** `npx` for `C:\Program Files\nodejs\npx.cmd`. */
export function programName(command: string): string {
  return (command.split(/[\\/]/).at(-1) ?? "").replace(/\.(exe|cmd|bat)$/i, "");
}

/** Splits as a shell would, and expands nothing. */
export function splitWords(line: string): string[] {
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}

/** Without the `cmd /c` that Windows needs in front of npx. */
export function withoutCmd(words: string[]): string[] {
  const at = words.findIndex((word) => /^\/[ck]$/i.test(word));
  if (programName(words[0] ?? "").toLowerCase() !== "cmd" || at < 0) return words;
  return words.length === at + 2 ? splitWords(words[at + 1] ?? "") : words.slice(at + 1);
}

type Options = { given: (...names: string[]) => string[]; names: string[]; rest: string[] };

/** The options up to the first word that is none. The rest is the server's own. */
function readOptions(words: string[], withValues: string): Options {
  const rest = [...words];
  const options: [string, string][] = [];
  while (rest[0]?.startsWith("-")) {
    const [name = "", value] = (rest.shift() ?? "").split(/=(.*)/s);
    if (name === "--") break;
    options.push([name, value ?? (withValues.split(" ").includes(name) ? (rest.shift() ?? "") : "")]);
  }
  return {
    given: (...names) => options.flatMap(([name, value]) => (names.includes(name) ? value : [])),
    names: options.map(([name]) => name),
    rest,
  };
}

function passedOn({ given }: Options, names: string): string[] {
  return names.split(" ").flatMap((name) => given(name).flatMap((value) => [name, value]));
}

function required(word: string | undefined, launcher: string): string {
  if (!word) throw new Failure("unmet_dependency", "command.no_package", { launcher });
  return word;
}

function readNpx(words: string[]): Command {
  const options = readOptions(words, NPM_VALUES);
  const [first, ...args] = options.rest.filter((word, index) => !(index === 1 && word === "--"));
  const named = options.given("-p", "--package");
  const target = required(first, "npx");
  const order: Order = {
    manager: "npm",
    packages: named.length > 0 ? named : [target],
    options: passedOn(options, "--registry"),
  };
  return { kind: "package", order, program: named.length > 0 ? target : undefined, args };
}

function uvOrder(options: Options, packages: string[]): Order {
  const option = options.names.find((name) => UV_UNSUPPORTED.test(name));
  if (option) throw new Failure("unmet_dependency", "command.uv_option", { option });
  const more = options.given("-w", "--with").flatMap((list) => list.split(/,(?![^[]*\])(?=\s*[a-z])/i));
  return {
    manager: "uv",
    packages: [...packages, ...more].map((each) =>
      each.replace(/@latest$/, "").replace(/^([\w.[\],-]+)@(?=\d)/, "$1=="),
    ),
    options: passedOn(options, UV_INDEXES),
    python: options.given("-p", "--python").at(-1),
  };
}

function readUvx(words: string[]): Command {
  const options = readOptions(words, UV_VALUES);
  const [first, ...args] = options.rest;
  const target = required(first, "uvx");
  const order = uvOrder(options, [options.given("--from").at(-1) ?? target]);
  return { kind: "package", order, program: target.replace(/[@[=<>~!].*/, ""), args };
}

function readUv(words: string[]): Command | undefined {
  const { rest } = readOptions(words, UV_VALUES);
  const before = words.slice(0, words.length - rest.length);
  if (rest[0] === "tool" && rest[1] === "run") return readUvx([...before, ...rest.slice(2)]);
  if (rest[0] !== "run") return undefined;
  const options = readOptions([...before, ...rest.slice(1)], UV_VALUES);
  const isModule = options.given("-m", "--module").length > 0;
  const [program, ...args] = isModule ? ["python", "-m", ...options.rest] : options.rest;
  return {
    kind: "project",
    order: uvOrder(options, []),
    directory: options.given("--directory").at(-1),
    project: options.given("--project").at(-1),
    program: required(program, "uv run"),
    args,
  };
}

/** Tells a launcher's own options from the server's, so that the package can be fetched apart. Throws a `Failure`. */
export function readCommand(words: string[]): Command {
  const [program = "", ...args] = withoutCmd(words);
  const name = programName(program);
  if (CONTAINERS.includes(name)) throw new Failure("unmet_dependency", "command.container", { name });
  if (name === "npx" || name === "bunx" || name === "pnpx") return readNpx(args);
  if (/^(npm (exec|x)|(pnpm|yarn) dlx)$/.test(`${name} ${args[0]}`)) return readNpx(args.slice(1));
  if (name === "uvx") return readUvx(args);
  return (name === "uv" && readUv(args)) || { kind: "program", program, args };
}
