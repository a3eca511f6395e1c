import { HIDDEN } from "@/lib/connectors/kind";
import type { CommandSettings } from "./settings";

const SECRET_NAME =
  /(key|token|secret|password|passwd|passphrase|credentials?|authorization|bearer|cookie|(^|[_-])(pass|pwd?|pin|pat|sig|auth))$/i;
const SECRET_WORD =
  /(^|[_.-])(key|token|secret|password|passwd|pass|pwd?|pin|pat|webhook)([_.-]|\d|$)(?!.*(header|type|name|file|path|dir)$)/i;
const PLAIN_NAME = /(^|_)(tz|timezone|lang|locale|env|mode|level|region|host|model|version|options)$/i;
const SWITCH = /^(true|false|none|null|auto)$/i;
const PATH = /^(~|\.{0,2})(\/[\w .@-]{1,40})+\/?$/;
const ADDRESS = /[a-z][\w+.-]{0,20}:\/\/[^\s"']+/gi;
const NAMED = /([\w-]{1,100})["']?\s*[=:]\s*["']?(?:(?:Bearer|Basic|token) )?([^\s"'&;,]+)/gi;
const KNOWN_KEY =
  /\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sbp_|ntn_|AKIA|AIza|eyJ)[\w.-]{12,}/g;
const REFERENCE = /\$\{([\w.-]+)\}/g;

function randomRuns(text: string): string[] {
  const runs = text.match(/[a-z\d+]{20,}|[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}/gi) ?? [];
  return runs.filter((run) => /\d/.test(run));
}

/** The parts of a text that are secrets by their place or their look, such as an address's password. */
export function secretsWithin(text: string): string[] {
  const inAddresses = (text.match(ADDRESS) ?? []).flatMap((address) => {
    const [, user, password] = /\/\/([^:/@]*)(?::(.*))?@/.exec(address) ?? [];
    // A short password may be a word, such as `postgres`. It is known by what stands around it.
    const login = password
      ? [`${user}:${password}@`, password.length >= 12 || /\W|\d/.test(password) ? password : ""]
      : [];
    return [...login, ...randomRuns(address.replace(/(?<=^git\+.*)[@#][a-f\d]{40}/, ""))];
  });
  const named = [...text.replaceAll("://", " ").matchAll(NAMED)].flatMap(([, name = "", value = ""]) =>
    SECRET_NAME.test(name) && !SWITCH.test(value) ? value : [],
  );
  return [...inAddresses, ...named, ...(text.match(KNOWN_KEY) ?? [])].filter(Boolean);
}

/** Arguments have no names to go by, so this errs towards hiding. */
function secretsOfArgument(argument: string, index: number, all: string[]): string[] {
  const literal = argument.replace(REFERENCE, "");
  if (literal === "" || PATH.test(literal) || /:\s*(Bearer|Basic)\s*$/i.test(literal)) return [];
  const flag = all[index - 1] ?? "";
  const isValueOfFlag = /^--?[\w-]+$/.test(flag) && SECRET_NAME.test(flag) && !argument.startsWith("--");
  if (isValueOfFlag && !SWITCH.test(argument)) return [argument, ...randomRuns(argument)];
  return [...secretsWithin(literal), ...(/^[\w.+/=-]+$/.test(literal) ? randomRuns(literal) : [])];
}

/** Removing a value such as `production`, a path or a service's address from every answer would damage real data. */
function secretsOfVariable([name, value]: [string, string]): string[] {
  if (SECRET_NAME.test(name))
    return SWITCH.test(value)
      ? []
      : [value, value.replace(/^(Bearer|Basic) /i, ""), ...value.split(/\r?\n/), ...randomRuns(value)];
  if (PATH.test(value)) return [];
  const isAddress = /^\w+:\/\/\S+$/.test(value);
  const isName = value.length < 12 && /^([a-z ._/-]+|[\d.]+)$/i.test(value);
  const isOrdinary = SECRET_WORD.test(name)
    ? SWITCH.test(value) || /^\d{1,11}$/.test(value) || (isAddress && !/webhook/i.test(name))
    : value.length < 6 || isName || isAddress || PLAIN_NAME.test(name);
  return [...secretsWithin(value), ...(isOrdinary ? [] : [value, ...randomRuns(value)])];
}

export function commandSecrets({ args = [], env = {} }: CommandSettings): string[] {
  const found = [...args.flatMap(secretsOfArgument), ...Object.entries(env).flatMap(secretsOfVariable)];
  return found.filter(({ length }) => length >= 4);
}

/** For stderr, where even a value that looks ordinary is hidden, as it is in the settings. */
export function printedSecrets({ env = {} }: CommandSettings): string[] {
  const values = Object.values(env).flatMap((value) => [value, ...value.split(/\r?\n/)]);
  return values.map((value) => value.trim()).filter((value) => value.length >= 4 && !SWITCH.test(value));
}

export function mapHiddenCommand<Settings extends CommandSettings>(
  settings: Settings,
  change: (value: string, path: string) => string,
): Settings {
  const args = settings.args?.map((argument, index, all) =>
    argument === HIDDEN || secretsOfArgument(argument, index, all).length > 0
      ? change(argument, `args.${index}`)
      : argument,
  );
  const env = Object.entries(settings.env ?? {}).map(([name, value]) => [name, change(value, `env.${name}`)]);
  return { ...settings, ...(args && { args }), ...(settings.env && { env: Object.fromEntries(env) }) };
}

/** With no secret. */
export function commandLine(settings: CommandSettings): string {
  return [settings.command, ...(mapHiddenCommand(settings, () => HIDDEN).args ?? [])].join(" ");
}

/** Only the connection's own variables are filled in, and never the server's. */
export function withVariables(argument: string, env: Record<string, string>): string {
  return argument.replace(REFERENCE, (whole, name: string) =>
    Object.hasOwn(env, name) ? (env[name] ?? "") : whole,
  );
}

/** Variables that choose what code runs, or where it sends its key. */
const STEERING =
  /(url|uri|host|endpoint|proxy|server|domain|options|path|home|_env)$|^(ld_|dyld_|python|bash_)/i;

/** Whether `given` would hand the stored secrets to other code than they were entered for. */
export function runsOtherCode(given: CommandSettings, stored: CommandSettings): boolean {
  const [args, known] = [given.args ?? [], stored.args ?? []];
  const start = ({ cwd, folders }: CommandSettings): string | undefined => cwd ?? folders?.[0]?.path;
  const isRelative = [given.command, ...args].some((word) =>
    /^(?!\/)\S+\.(m?[jt]s|cjs|py|sh)$|^\.\/|^(run|-m)$/.test(word),
  );
  return (
    given.command !== stored.command ||
    (isRelative && start(stored) !== undefined && start(given) !== start(stored)) ||
    args.length !== known.length ||
    args.some((argument, index) => argument !== HIDDEN && argument !== known[index]) ||
    Object.entries(given.env ?? {}).some(
      ([name, value]) =>
        STEERING.test(name) && !/^node_env$/i.test(name) && value !== HIDDEN && value !== stored.env?.[name],
    )
  );
}
