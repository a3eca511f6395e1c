import { onTestFinished } from "vitest";
import { encodeText } from "@/lib/formats/text/encode-document";
import { startUpstream } from "@/test/upstream";
import { readJson, writeJson } from "./case-json";

export function bytesOf({ base64, text, charset = "utf-8", json = {} }) {
  if (base64 !== undefined) return Buffer.from(base64, "base64");
  return text === undefined ? Buffer.from(writeJson(json)) : encodeText(text, charset);
}

function answerHttp(answer, response) {
  const isJson = answer.base64 === undefined && answer.text === undefined;
  const headers = { ...(isJson && { "content-type": "application/json" }), ...answer.headers };
  response.writeHead(answer.status ?? 200, headers).end(bytesOf(answer));
}

/** Written by hand, since a server of the official SDK would round a long number. */
function answerMcp({ tool, result = { content: [{ type: "text", text: "Done." }] } }, message, response) {
  if (message.id === undefined) return void response.writeHead(202).end();
  const results = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "mock", version: "1.0.0" },
    },
    "tools/list": { tools: [tool] },
    "tools/call": result,
  };
  const outcome = results[message.method]
    ? { result: results[message.method] }
    : { error: { code: -32601, message: "Method not found" } };
  answerHttp({ json: { jsonrpc: "2.0", id: message.id, ...outcome } }, response);
}

function answerModel(contents, response) {
  const choices = [
    ...contents.map((content) => ({ delta: { content }, finish_reason: null })),
    { delta: {}, finish_reason: "stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const choice of choices)
    response.write(`data: ${writeJson({ choices: [{ index: 0, ...choice }] })}\n\n`);
  response.end("data: [DONE]\n\n");
}

/** Starts a case's mocks for one test. `requests` are what the service got: of an MCP server, its tool's calls. */
export async function startMocks(written) {
  const requests = [];
  const serve = (origin) => (request, response) => {
    const note = (body) => requests.push({ ...request, body, origin: origin(), at: performance.now() });
    if (given.model) return answerModel(given.model, response);
    if (!given.mcp) return answerHttp((given.answers ?? [])[note(request.body) - 1] ?? {}, response);
    if (request.method !== "POST") return void response.writeHead(405).end();
    const message = readJson(request.body);
    if (message.method === "tools/call") note(writeJson(message.params.arguments ?? {}));
    return answerMcp(given.mcp, message, response);
  };
  const upstream = await startUpstream(serve(() => upstream.url));
  const other = await startUpstream(serve(() => other.url));
  onTestFinished(() => Promise.all([upstream.close(), other.close()]));
  const given = JSON.parse(
    JSON.stringify(written).replaceAll("{upstream}", upstream.url).replaceAll("{other}", other.url),
  );
  return { given, url: upstream.url, requests };
}
