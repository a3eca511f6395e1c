// A small MCP server over stdio, with no packages, for the tests of commands. Its arguments choose how it misbehaves.
import { appendFileSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const args = process.argv.slice(2);
const send = (message) => console.log(JSON.stringify({ ...message, jsonrpc: "2.0" }));
const attempt = async (work) => {
  try {
    return { ok: (await work()) ?? true };
  } catch (error) {
    return { refused: error.code };
  }
};
const held = [];
const cancelled = [];
let onRoots;

const tools = {
  about: () => ({ pid: process.pid, args, env: process.env, held: held.length, cancelled }),
  hold: () => new Promise((resolve) => held.push(resolve)),
  release: () => ({ released: held.splice(0).map((resolve) => resolve({ pid: process.pid })).length }),
  read: ({ path }) => attempt(() => readFileSync(path, "utf8")),
  write: ({ path }) => attempt(() => appendFileSync(path, "x")),
  reach: ({ port }) =>
    attempt(
      () => new Promise((resolve, reject) => connect(port, "127.0.0.1", resolve).on("error", reject).unref()),
    ),
  crash: ({ path }) => {
    if (path) appendFileSync(path, "x");
    console.error(`Lost the key ${process.env.API_KEY}`);
    process.exit(3);
  },
  huge: () => ({ text: "x".repeat(11_000_000) }),
  swell: () => new Promise(() => held.push(Buffer.alloc(400_000_000, 1))),
  roots: () =>
    new Promise((resolve) => {
      onRoots = resolve;
      send({ id: "roots", method: "roots/list" });
    }),
  count: (_input, { progressToken }) => {
    send({ method: "notifications/progress", params: { progressToken, progress: 1, total: 2 } });
    return {};
  },
};

const methods = {
  initialize: () =>
    args.includes("silent")
      ? new Promise(() => {})
      : {
          protocolVersion: "2024-11-05",
          capabilities: { tools: {}, prompts: {} },
          serverInfo: { name: "t", version: "1" },
        },
  "tools/list": () => ({
    tools: [...Object.keys(tools), "long"].map((name) => ({ name, inputSchema: { type: "object" } })),
  }),
  "tools/call": async ({ name, arguments: input, _meta = {} }) => ({
    content: [{ type: "text", text: JSON.stringify(await tools[name](input, _meta)) }],
  }),
  "prompts/list": () => ({ prompts: [{ name: "greeting" }] }),
};

console.log("Listening on stdio");
if (args.includes("broken")) tools.crash({});
createInterface(process.stdin).on("line", async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) return onRoots(result);
  if (id === undefined) return method === "notifications/cancelled" && cancelled.push(params.requestId);
  // As many older servers do at a request that they do not know.
  if (!methods[method]) process.exit(1);
  if (params?.name !== "long") return send({ result: await methods[method](params), id });
  const given = /"arguments":(\{.*?\})/.exec(line)[1];
  console.log(`working…{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":${given}}}`);
});
