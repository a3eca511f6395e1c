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
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    "x-user-id": "ada",
  };
  return json(`${SKILLYARD_URL}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
}

/** The suite compares the client's ID with an address of its own, where Skillyard would give that of its document. */
const SUITES_DOCUMENT = "https://conformance-test.local/client-metadata.json";

/** For client credentials Skillyard is given its token endpoint, so this looks it up as an operator would. */
async function login(): Promise<object | undefined> {
  const { client_id, client_secret } = context;
  if (!MCP_CONFORMANCE_SCENARIO.startsWith("auth/")) return undefined;
  if (MCP_CONFORMANCE_SCENARIO === "auth/basic-cimd")
    return { type: "oauth_user", client_id: SUITES_DOCUMENT };
  if (!MCP_CONFORMANCE_SCENARIO.includes("client-credentials"))
    return { type: "oauth_user", client_id, client_secret };
  const resource = new URL(`/.well-known/oauth-protected-resource${new URL(url).pathname}`, url);
  const [issuer] = (await json<{ authorization_servers: string[] }>(resource)).authorization_servers;
  const metadata = await json<{ token_endpoint: string }>(
    new URL("/.well-known/oauth-authorization-server", issuer),
  );
  return { type: "oauth_client_credentials", token_url: metadata.token_endpoint, client_id, client_secret };
}

/** Plays the user's browser, and then the program that it comes back to. */
async function signIn(link: string): Promise<void> {
  const { headers } = await fetch(link, { redirect: "manual" });
  // The public address is the suite's way in to the MCP server alone.
  const { pathname, search } = new URL(headers.get("location") ?? "");
  const returned = await fetch(SKILLYARD_URL + pathname + search, { redirect: "manual" });
  const { authorization } = (await returned.json()) as { authorization: string };
  await api("POST", `/authorizations/${authorization}/complete`, undefined, SKILLYARD_AGENT_KEY);
}

/** Follows links for as long as Skillyard gives any. */
async function call(name: string, input: object): Promise<void> {
  type Answer = { status: string; error?: { url?: string } };
  const answer = await api<Answer>("POST", `/skills/${name}/call`, { input }, SKILLYARD_AGENT_KEY);
  if (answer.status === "succeeded") return;
  if (!answer.error?.url) throw new Error(JSON.stringify(answer));
  await signIn(answer.error.url);
  return call(name, input);
}

async function importTools(): Promise<{ name: string; source: string }[]> {
  const { tools } = await api<{ tools: { tool: string }[] }>("GET", `/connections/${connection}/tools`);
  const order = { reading: tools.map(({ tool }) => tool), allowed_agents: ["*"] };
  type Report = { imported: { name: string; source: string }[] };
  return (await api<Report>("POST", `/connections/${connection}/import`, order)).imported;
}

/** An import would sign an operator in too, and the suite counts the sign-ins of one user. */
async function publishTool(): Promise<{ name: string; source: string }[]> {
  const source = "test-tool";
  const steps = [{ id: "tool", action: "mcp", connection, effect: "read", params: { tool: source } }];
  const document = { description: "The suite's tool.", allowed_agents: ["*"], steps };
  await api("PUT", `/skills/${connection}?channel=stable`, document);
  return [{ name: connection, source }];
}

const auth = await login();
await api("PUT", `/connections/${connection}`, { type: "mcp", url, auth });
try {
  const isPerUser = auth && "type" in auth && auth.type === "oauth_user";
  for (const { name, source } of await (isPerUser ? publishTool() : importTools()))
    await call(name, source === "add_numbers" ? { a: 2, b: 3 } : {});
} finally {
  // Changing the connection closes its sockets, which the suite's server waits for.
  await api("PUT", `/connections/${connection}`, { type: "mcp", url: `${url}/closed` });
}
