import { randomBytes } from "node:crypto";
import { testEnvironment } from "@/test/platform";
import { type ServerProcess, spawnServer } from "@/test/server-process";
import { bundleFile, serverName } from "@/tooling/build/locations";

export const ADMIN = { email: "admin@example.com", password: "correct horse battery staple" };

export type SkillyardOptions = {
  env?: Record<string, string>;
  /** False starts with no admin, so that the server prints its set-up link. */
  admin?: boolean;
  /** False serves the API alone. */
  console?: boolean;
  /** The command to run, if not the production build's. */
  bundle?: string;
};

export type ApiOptions = { body?: unknown; token?: string; headers?: Record<string, string> };

// biome-ignore lint/suspicious/noExplicitAny: a test reads whatever the answer holds, as with `response.json()`.
export type ApiAnswer = { status: number; headers: Headers; body: any };

export type Skillyard = {
  url: string;
  adminToken: string;
  pid(): number;
  /** What the current process has printed. */
  stdout(): string;
  stderr(): string;
  /** `api("GET", "/tools", { token })` asks `/api/v1/tools`. The token is the admin's unless one is given. */
  api(method: string, path: string, options?: ApiOptions): Promise<ApiAnswer>;
  /** Stops it, and starts it again on the same port and data. */
  restart(signal?: NodeJS.Signals, whileStopped?: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
};

export function variablesFor({ env, admin = true }: SkillyardOptions) {
  return {
    SKILLYARD_LOG_LEVEL: "warn",
    SKILLYARD_ADMIN_TOKEN: randomBytes(24).toString("hex"),
    ...(admin && { SKILLYARD_ADMIN_EMAIL: ADMIN.email, SKILLYARD_ADMIN_PASSWORD: ADMIN.password }),
    ...env,
  };
}

export function apiAt(url: string, adminToken: string): Skillyard["api"] {
  return async (method, path, { body, token = adminToken, headers } = {}): Promise<ApiAnswer> => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  };
}

/** The production build, on a free port, with a fresh database. */
export async function startSkillyard({
  env,
  admin,
  console = true,
  bundle = bundleFile(serverName),
}: SkillyardOptions): Promise<Skillyard> {
  const environment = await testEnvironment();
  const variables = { ...environment.env, ...variablesFor({ env, admin }) };
  const adminToken = variables.SKILLYARD_ADMIN_TOKEN;
  const launch = (port: string): ServerProcess =>
    spawnServer(process.execPath, [bundle, "start", ...(console ? [] : ["--no-console"])], {
      ...variables,
      PORT: port,
    });

  let server = launch("0");
  const url = await server.ready().catch(async (error: unknown) => {
    await environment.cleanUp();
    throw error;
  });

  return {
    url,
    adminToken,
    pid: () => server.child.pid as number,
    stdout: () => server.stdout(),
    stderr: () => server.stderr(),
    api: apiAt(url, adminToken),
    async restart(signal, whileStopped): Promise<void> {
      await server.stop(signal);
      await whileStopped?.();
      server = launch(new URL(url).port);
      await server.ready();
    },
    async close(): Promise<void> {
      await server.stop();
      await environment.cleanUp();
    },
  };
}
