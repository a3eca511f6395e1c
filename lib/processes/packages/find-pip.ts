import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { pick, pickBy } from "es-toolkit";
import { parse } from "smol-toml";
import { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import { pythonFile } from "@/lib/platform/paths";

/** `env` and `read` are all that it gets of this machine. `secrets` must be kept out of whatever it prints. */
export type Pip = { path: string; env: Record<string, string>; read: string[]; secrets: string[] };

const foundSchema = z.object({
  path: z.string().nullable(),
  settings: z.record(z.string(), z.string()),
  logins: z.record(z.string(), z.tuple([z.string(), z.string()])),
});

const uvSchema = z.object({
  "index-url": z.string().optional(),
  index: z.array(z.object({ url: z.string(), default: z.boolean().optional() })).optional(),
  pip: z.object({ "index-url": z.string().optional() }).optional(),
});

const PROXIES = ["http", "https", "all", "no"].flatMap((kind) => [
  `${kind}_proxy`,
  `${kind.toUpperCase()}_PROXY`,
]);

async function indexOfUv(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const folder = env.XDG_CONFIG_HOME ?? join(homedir(), ".config");
  for (const file of [env.UV_CONFIG_FILE ?? join(folder, "uv", "uv.toml"), "/etc/uv/uv.toml"]) {
    const set = await readFile(file, "utf8")
      .then((text) => uvSchema.parse(parse(text)))
      .catch(() => undefined);
    const url =
      set?.index?.find((each) => each.default)?.url ?? set?.["index-url"] ?? set?.pip?.["index-url"];
    if (url) return url;
  }
  return undefined;
}

function secretsIn(address: string): string[] {
  const { username = "", password = "", pathname = "", search = "" } = URL.parse(address) ?? {};
  const parts = [
    password,
    username,
    search.slice(1),
    ...pathname.split("/").filter((part) => part.length >= 12),
  ];
  return parts.filter(Boolean).flatMap((part) => [part, new URLSearchParams(`a=${part}`).get("a") ?? part]);
}

/** This Python's pip, set to use `mirror`, or else the index that the machine has set for pip or uv. */
export async function findPip(python: string, mirror: string | undefined): Promise<Pip> {
  const { env } = process;
  const { stdout } = await promisify(execFile)(python, ["-E", "-B", pythonFile("find_pip.py")], {
    timeout: 60_000,
  });
  const { path, settings, logins } = foundSchema.parse(JSON.parse(stdout));
  if (!path) throw new Failure("unmet_dependency", "packages.no_pip", { transient: true });

  const withLogin = (address: string): string => {
    const url = URL.parse(address);
    const login = url && !url.username && logins[url.hostname];
    if (!login) return address;
    [url.username, url.password] = [encodeURIComponent(login[0]), encodeURIComponent(login[1])];
    return url.href;
  };
  const main =
    mirror ?? settings["index-url"] ?? (env.UV_DEFAULT_INDEX || env.UV_INDEX_URL || (await indexOfUv(env)));
  const index = main && withLogin(main);
  const listed = mirror ? [] : (settings["extra-index-url"]?.split(/\s+/) ?? []);
  const extras = listed.filter((url) => /^https?:/.test(url)).map(withLogin);
  const [cert, clientCert] = [
    settings.cert || env.REQUESTS_CA_BUNDLE || env.SSL_CERT_FILE,
    settings["client-cert"],
  ].map((file) => file && resolve(file.replace(/^~(?=\/)/, homedir())));
  const given = {
    ...pick(env, PROXIES),
    PIP_CONFIG_FILE: "/dev/null",
    PIP_INDEX_URL: index,
    PIP_EXTRA_INDEX_URL: extras.join(" "),
    PIP_CERT: cert,
    PIP_CLIENT_CERT: clientCert,
    PIP_PROXY: settings.proxy,
    PIP_TRUSTED_HOST: settings["trusted-host"],
  };
  const set = pickBy(given, Boolean) as Record<string, string>;
  const onDisk = index?.startsWith("file:") ? fileURLToPath(index) : undefined;
  return {
    path,
    env: set,
    read: [path, cert, clientCert, onDisk].flatMap((each) => each || []),
    secrets: Object.values(set).flatMap((value) => value.split(" ").flatMap(secretsIn)),
  };
}
