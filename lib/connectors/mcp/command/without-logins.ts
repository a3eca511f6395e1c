import { isEqual, mapValues, omitBy } from "es-toolkit";
import type { MachineSettings } from "./machine-settings";

const LOGIN_VARIABLE = /^npm_config_(\/\/|_auth)|^SSL_CLIENT_CERT$/;
const USER = /(?<=^|\s|:\/\/)[^\s/]+@(?=[^\s/@]+(\/|\s|$))/g;
const ADDRESS = /https?:\/\/\S+/g;

/** Some registries put their key in the path or the query. */
function mayHoldKey(address: string): boolean {
  const { pathname = "", search } = URL.parse(address) ?? {};
  return Boolean(search) || pathname.split("/").some((part) => part.length >= 12 && /[\dA-Z]/.test(part));
}

/** How to reach the registries: the machine's settings, and the options in the connection's arguments. */
export type Access = Pick<MachineSettings, "env" | "read"> & { options: string[] };

function withoutUser(text: string): string {
  return text.startsWith("/") ? text : text.replace(USER, "");
}

/** uv asks these first, and some answer a stranger that they have no such package. */
function extraIndexes({ env, options }: Access): (string | undefined)[] {
  const given = options.filter((_value, at) => /^--(index|extra-index-url)$/.test(options[at - 1] ?? ""));
  return [env.UV_EXTRA_INDEX_URL, ...given];
}

/**
 * What a package's own code may see of `access`, which is returned itself if it holds no login. Undefined where a
 * registry would be lost with its login, so that someone else's package of the same name could come from another.
 */
export function withoutLogins(access: Access): Access | undefined {
  const env = mapValues(
    omitBy(access.env, (_value, name) => LOGIN_VARIABLE.test(name)) as Access["env"],
    withoutUser,
  );
  const options = access.options.map(withoutUser);
  const values = [...Object.values(env), ...options];
  if (values.some((value) => value.match(ADDRESS)?.some(mayHoldKey))) return undefined;
  const open = { env, options, read: access.read.filter((path) => !isKeyFile(access, path)) };
  if (!isEqual(extraIndexes(open), extraIndexes(access))) return undefined;
  return isEqual([env, options], [access.env, access.options]) ? access : open;
}

function isKeyFile({ env }: Access, path: string): boolean {
  return Object.entries(env).some(([name, value]) => value === path && LOGIN_VARIABLE.test(name));
}

/** The proxies and certificates alone, for code that has no business with a registry. */
export function networkOnly({ env, read }: MachineSettings): Access {
  return { env: mapValues(env, withoutUser), read, options: [] };
}
