import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { pickBy } from "es-toolkit";
import { findPip } from "@/lib/processes/packages/find-pip";

/** All that a box gets of this machine. `secrets` must be kept out of whatever it prints. */
export type MachineSettings = { env: Record<string, string>; read: string[]; secrets: string[] };

const PROXY = /^(https?|all|no)_proxy$/i;
const CERTIFICATE = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/;
const NPM_KEY = /^((@[^:]+:)?registry|\/\/.+|_auth(Token)?|cafile|strict-ssl|(https-)?proxy|noproxy)$/;

function variables(names: RegExp): Record<string, string> {
  return pickBy(process.env, (value, name) => Boolean(value) && names.test(String(name))) as Record<
    string,
    string
  >;
}

/** The proxies and certificates without which the network is of no use here. */
export function networkSettings(): MachineSettings {
  const certificates = variables(CERTIFICATE);
  const proxies = variables(PROXY);
  const secrets = Object.values(proxies).flatMap((proxy) => /([^/:]+:[^/]+)@/.exec(proxy)?.[1] ?? []);
  return { env: { ...proxies, ...certificates }, read: Object.values(certificates), secrets };
}

/** With the registries of the server's own npm, and their logins. */
export async function npmSettings(): Promise<MachineSettings> {
  const { env, read } = networkSettings();
  const file =
    process.env.NPM_CONFIG_USERCONFIG ?? process.env.npm_config_userconfig ?? join(homedir(), ".npmrc");
  const written = (await readFile(file, "utf8").catch(() => ""))
    .replace(/\$\{(\w+)\}/g, (_whole, name: string) => process.env[name] ?? "")
    .split("\n")
    .map((line) => line.split(/=(.*)/s, 2).map((part) => part.trim().replace(/^"(.*)"$/, "$1")));
  const set = Object.entries(variables(/^npm_config_/i)).map(([name, value]) => [
    name.slice("npm_config_".length).replace(/^\w+$/, (key) => key.toLowerCase().replace(/(?!^)_/g, "-")),
    value,
  ]);
  const kept = [...written, ...set].filter(([key = "", value]) => value && NPM_KEY.test(key));
  const valuesOf = (keys: RegExp): string[] =>
    kept.flatMap(([key = "", value = ""]) => (keys.test(key) ? value : []));
  return {
    env: { ...env, ...Object.fromEntries(kept.map(([key, value = ""]) => [`npm_config_${key}`, value])) },
    read: [...read, ...valuesOf(/(ca|cert|key)file$/)],
    secrets: valuesOf(/_(auth|authToken|password)$/),
  };
}

/** With the index that skills' packages come from. */
export async function uvSettings(python: string, mirror: string | undefined): Promise<MachineSettings> {
  const { env, read } = networkSettings();
  const pip = await findPip(python, mirror).catch(() => undefined);
  const set = {
    UV_DEFAULT_INDEX: pip?.env.PIP_INDEX_URL ?? mirror ?? process.env.UV_DEFAULT_INDEX,
    UV_EXTRA_INDEX_URL: pip?.env.PIP_EXTRA_INDEX_URL,
    UV_INSECURE_HOST: pip?.env.PIP_TRUSTED_HOST,
    SSL_CERT_FILE: pip?.env.PIP_CERT,
    SSL_CLIENT_CERT: pip?.env.PIP_CLIENT_CERT,
    ALL_PROXY: pip?.env.PIP_PROXY,
  };
  return {
    env: { ...env, ...(pickBy(set, Boolean) as Record<string, string>) },
    read: [...read, ...(pip?.read ?? [])],
    secrets: pip?.secrets ?? [],
  };
}
