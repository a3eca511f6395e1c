import { beforeAll, expect, test } from "vitest";
import { startMcpServer } from "@/test/mcp-server";
import { shopStep, skillLab } from "@/test/skill-lab";

let refusal = {};
let deskUrl: string | undefined;

/** It passes an MCP client on to `deskUrl`, if there is one, until that calls a tool. It refuses all else. */
const lab = skillLab(async ({ method, headers, body }, response) => {
  if (!deskUrl || body.includes("tools/call")) return void response.writeHead(429, refusal).end("Slow down");
  const passed = Object.entries(headers).filter(([name]) => /^(mcp-|accept$|content-type)/.test(name));
  const answer = await fetch(deskUrl, { method, headers: passed, body: body || undefined });
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
});

beforeAll(async () => {
  const { server, upstream } = lab;
  await server.publish({ name: "inner", steps: [shopStep("get", "GET /stock")] });
  const tools = [{ name: "count_bins", description: "Count.", input_schema: {} }];
  await server.admin("POST", "/import?filename=tools.json&allowed_agents=*", { body: tools });
  await server.connect("executor", { type: "http", base_url: upstream.url });
  await server.admin("POST", "/executors/bind", { body: { connection: "executor", effect: "read" } });
});

const MCP = { action: "mcp", effect: "read", params: { tool: "count" } };
const OAUTH = { type: "oauth_client_credentials", client_id: "id", client_secret: "secret" };
const http = (base_url) => ({ type: "http", base_url });
const model = (base_url) => ({ type: "model", base_url, model: "m" });
const IN_AN_HOUR = { "retry-after": "3600" };

test.each([
  ["mcp_greeting", (url) => ({ type: "mcp", url }), MCP, IN_AN_HOUR],
  ["mcp_tool", (url) => ({ type: "mcp", url }), MCP, IN_AN_HOUR],
  ["model_seconds", model, { action: "llm", params: { prompt: "Hi" } }, IN_AN_HOUR],
  ["model_ms", model, { action: "llm", params: { prompt: "Hi" } }, { "retry-after-ms": "3600000" }],
  [
    "model_date",
    model,
    { action: "llm", params: { prompt: "Hi" } },
    { "retry-after": "Thu, 01 Jan 2099 00:00:00 GMT" },
  ],
  [
    "token",
    (url) => ({ ...http(url), auth: { ...OAUTH, token_url: url } }),
    { action: "http", params: { path: "/" } },
    IN_AN_HOUR,
  ],
  ["code", http, { action: "ask" }, IN_AN_HOUR],
  ["nested", undefined, { action: "skill", params: { name: "inner" } }, IN_AN_HOUR],
  ["executor_nested", undefined, { action: "skill", params: { name: "count_bins" } }, IN_AN_HOUR],
])("%s is not asked again sooner than it says", async (name, settings, step, headers) => {
  const { server, upstream, agent } = lab;
  const desk = await startMcpServer([{ name: "count" }]);
  [refusal, deskUrl] = [headers, name === "mcp_tool" ? desk.url : undefined];
  if (settings) await server.connect(name, settings(upstream.url));
  await server.publish({
    name,
    effect: "read",
    steps: [{ id: "try", ...(settings && { connection: name }), retry: 2, ...step }],
    ...(name === "code" && {
      files: {
        "main.ts": 'export const ask = (_params, ctx) => ctx.http({ connection: "code", path: "/" });',
      },
    }),
  });
  const call = await agent.call(name).finally(desk.close);
  expect(call.error.kind).toBe("upstream");
  expect(JSON.stringify(await server.logged(call))).toContain("longer than the time left");
  expect(upstream.received.filter(({ body }) => !deskUrl || body.includes("tools/call"))).toHaveLength(1);
});
