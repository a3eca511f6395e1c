import { startServer } from "@/lib/cli/start-server";
import { loadConfig } from "@/lib/platform/config";
import { trackBackground } from "./background";
import { environmentInProcess } from "./platform";

export const ADMIN_TOKEN = "test-admin-token-0123456789abcdef";

type Options = { body?: unknown; headers?: Record<string, string> };

/** Skillyard's API in this process, on a fresh database, with a clock that tests can move. */
export async function startTestServer(extraEnv: Record<string, string> = {}, firstShiftMs = 0) {
  const { env, cleanUp, openDatabase } = await environmentInProcess(extraEnv);
  const config = loadConfig({ ...env, SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN, ...extraEnv });
  let shiftMs = firstShiftMs;
  const now = () => new Date(Date.now() + shiftMs);
  const start = () => startServer(config, { console: "none", now, openDatabase });
  let running = await start();
  const untrack = trackBackground(() => running.services);

  const client =
    (token: string | undefined, shared: Record<string, string> = {}) =>
    async (method: string, path: string, { body, headers }: Options = {}) => {
      const response = await fetch(`${running.url}/api/v1${path}`, {
        method,
        headers: { ...(token && { authorization: `Bearer ${token}` }), ...shared, ...headers },
        body:
          typeof body === "string" || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
      });
      return { status: response.status, headers: response.headers, body: await response.json() };
    };
  const admin = client(ADMIN_TOKEN);

  const must = async (method: string, path: string, body: unknown) => {
    const answer = await admin(method, path, { body });
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  };

  const agentClient = (key: string, headers: Record<string, string> = {}) => {
    const request = client(key, headers);
    return {
      key,
      request,
      /** The same agent with more headers, such as a user or a conversation. */
      with: (more: Record<string, string>) => agentClient(key, { ...headers, ...more }),
      call: async (name: string, input: unknown = {}, extra: object = {}) =>
        (await request("POST", `/skills/${name}/call`, { body: { input, ...extra } })).body,
    };
  };

  return {
    get url() {
      return running.url;
    },
    get services() {
      return running.services;
    },
    config,
    client,
    admin,
    agent: async (name: string, fields: object = {}) =>
      agentClient((await must("POST", "/agents", { name, ...fields })).key),
    connect: (name: string, settings: object) => must("PUT", `/connections/${name}`, settings),
    /** Publishes a skill for every agent, unless the document says otherwise. */
    publish: (document: { name: string } & Record<string, unknown>) =>
      must("PUT", `/skills/${document.name}?channel=stable`, {
        description: "A skill under test.",
        allowed_agents: ["*"],
        ...document,
      }),
    /** The call as an operator sees it, with its trace. */
    logged: async (call: { call_id: string }) => (await admin("GET", `/calls/${call.call_id}`)).body,
    advanceClock: (ms: number) => {
      shiftMs += ms;
    },
    restart: async (whileStopped?: () => Promise<unknown>) => {
      await running.close();
      await whileStopped?.();
      running = await start();
    },
    close: () => running.close().finally(untrack).finally(cleanUp),
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
export type TestAgent = Awaited<ReturnType<TestServer["agent"]>>;

export async function exportOf(server: TestServer, query = "") {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  return new Uint8Array(
    await (await fetch(`${server.url}/api/v1/export${query}`, { headers })).arrayBuffer(),
  );
}
