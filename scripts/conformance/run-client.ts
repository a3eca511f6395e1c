// The suite starts this with its server's address. It has the running Skillyard connect there, and use every tool.
import { argv, env } from "node:process";

const { SKILLYARD_URL, SKILLYARD_TOKEN, SKILLYARD_AGENT_KEY, MCP_CONFORMANCE_SCENARIO = "" } = env;
const url = argv.at(-1) ?? "";
const connection = MCP_CONFORMANCE_SCENARIO.replace(/\W/g, "_");
const context: { client_id?: string; client_secret?: string } = JSON.parse(
  env.MCP_CONFORMANCE_CONTEXT ?? "{}",
);

async function json<Body>(address: string | URL, init?: RequestInit): Promise<Body> {
  const response = await fetch(address, init);
  if (!response.ok) throw new Error(`${address}: ${await response.text()}`);
  return (await response.json()) as Body;
}

function api<Body>(method: string, path: string, body?: object, token = SKILLYARD_TOKEN): Promise<Body> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return json(`${SKILLYARD_URL}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
}

/** Skillyard is given its token endpoint, so this looks it up as an operator would. */
async function login(): Promise<object | undefined> {
  const { client_id, client_secret } = context;
  if (!client_secret) return undefined;
  const resource = new URL(`/.well-known/oauth-protected-resource${new URL(url).pathname}`, url);
  const [issuer] = (await json<{ authorization_servers: string[] }>(resource)).authorization_servers;
  const metadata = await json<{ token_endpoint: string }>(
    new URL("/.well-known/oauth-authorization-server", issuer),
  );
  return { type: "oauth_client_credentials", token_url: metadata.token_endpoint, client_id, client_secret };
}

await api("PUT", `/connections/${connection}`, { type: "mcp", url, auth: await login() });
const { tools } = await api<{ tools: { tool: string }[] }>("GET", `/connections/${connection}/tools`);
const { imported } = await api<{ imported: { name: string; source: string }[] }>(
  "POST",
  `/connections/${connection}/import`,
  {
    reading: tools.map(({ tool }) => tool),
    allowed_agents: ["*"],
  },
);
for (const { name, source } of imported) {
  const input = source === "add_numbers" ? { a: 2, b: 3 } : {};
  const call = await api<{ status: string }>("POST", `/skills/${name}/call`, { input }, SKILLYARD_AGENT_KEY);
  if (call.status !== "succeeded") throw new Error(JSON.stringify(call));
}
// Changing the connection closes its sockets, which the suite's server waits for.
await api("PUT", `/connections/${connection}`, { type: "mcp", url: `${url}/closed` });
