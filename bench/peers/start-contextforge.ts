import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { freePort } from "@/tooling/free-port";
import { pythonEnv } from "@/tooling/python-env";
import { type Contender, launch, mcpWay, toolCall } from "./contender";

const TOOL = "get-order";
const secret = (): string => `${randomBytes(24).toString("base64url")}aA1!`;

/** With its defaults: SQLite, and metrics that are buffered and written later. */
export async function startContextForge(folder: string, upstreamUrl: string): Promise<Contender> {
  const { programs } = await pythonEnv("contextforge", "mcp-contextforge-gateway==1.0.7.post20260921");
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const env = {
    JWT_SECRET_KEY: secret(),
    AUTH_ENCRYPTION_SECRET: secret(),
    BASIC_AUTH_PASSWORD: secret(),
    PLATFORM_ADMIN_PASSWORD: secret(),
    DEFAULT_USER_PASSWORD: secret(),
    DATABASE_URL: `sqlite:///${join(folder, "gateway.db")}`,
    AUTH_REQUIRED: "true",
    MCP_REQUIRE_AUTH: "true",
    SSRF_ALLOW_LOCALHOST: "true",
    RATE_LIMITING_ENABLED: "false",
  };
  const args = ["mcpgateway.main:app", "--host", "127.0.0.1", "--port", port, "--no-access-log"];
  const server = await launch({
    program: join(programs, "uvicorn"),
    args,
    folder,
    env,
    readyAt: `${url}/health`,
  });
  const minting = ["-m", "mcpgateway.utils.create_jwt_token", "--username", "admin@example.com", "--admin"];
  const options = { cwd: folder, env: env as unknown as NodeJS.ProcessEnv, stdio: "pipe" } as const;
  const token = String(execFileSync(join(programs, "python"), minting, options))
    .trim()
    .split("\n")
    .at(-1) as string;
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const tool = {
    name: TOOL,
    url: `${upstreamUrl}/orders/{order_id}`,
    integration_type: "REST",
    request_type: "GET",
    input_schema: { type: "object", properties: { order_id: { type: "string" } }, required: ["order_id"] },
  };
  const added = await fetch(`${url}/tools`, { method: "POST", headers, body: JSON.stringify({ tool }) });
  if (!added.ok) throw new Error(`ContextForge refused the tool: ${await added.text()}`);
  return {
    name: "ContextForge",
    ...server,
    rest: { url: `${url}/rpc`, headers, body: (order) => toolCall(TOOL, order) },
    mcp: mcpWay(`${url}/mcp/`, token, TOOL),
  };
}
