import { expect } from "vitest";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { readJson, writeJson } from "./case-json";

async function argumentsOf({ input, body, by_description = {} }, { listed }) {
  const fields = (await listed("anthropic"))?.input_schema.properties ?? {};
  const described = Object.entries(by_description).map(([description, value]) => {
    const name = Object.keys(fields).find((key) => fields[key].description?.includes(description));
    expect(name, `the field that is described as "${description}"`).toBeDefined();
    return [name, value];
  });
  return { ...input, ...(body && "body" in fields ? { body } : body), ...Object.fromEntries(described) };
}

async function post({ url, key, headers }, path, body) {
  const response = await fetch(`${url}/api/v1${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, ...headers },
    body: JSON.stringify(body),
  });
  return response.text();
}

async function viaToolCalls(caller, { name, input }) {
  const tool_calls = [{ id: "call_1", type: "function", function: { name, arguments: writeJson(input) } }];
  const whole = await post(caller, "/tool-calls", { tool_calls });
  const { messages, calls } = readJson(whole);
  return { whole, told: messages[0].content, ...calls[0] };
}

async function viaMcp({ url, key, headers }, { name, input }) {
  const bodies = [];
  // The client itself would round a long number, in either direction.
  const exactFetch = async (to, init) => {
    const body = init?.body && writeJson(JSON.parse(init.body));
    const response = await fetch(to, { ...init, body });
    if (body?.includes('"tools/call"')) bodies.push(response.clone().text());
    return response;
  };
  const client = await connectMcp(url, key, REVISIONS[0], { headers, fetch: exactFetch });
  const { content, isError, structuredContent } = await client.callTool({ name, arguments: input });
  return {
    whole: (await Promise.all(bodies)).join("\n"),
    told: content.map((block) => (block.type === "text" ? block.text : "")).join("\n"),
    blocks: content,
    status: isError ? "failed" : "succeeded",
    output: structuredContent,
  };
}

async function viaChat(caller, { say }) {
  const messages = [{ role: "user", content: say }];
  const whole = await post(caller, "/chat/completions", { model: "any", stream: true, messages });
  const chunks = [...whole.matchAll(/^data: (\{.*)$/gm)].map(([, data]) => JSON.parse(data));
  const choices = chunks.flatMap((chunk) => chunk.choices ?? []);
  const isWhole = choices.at(-1)?.finish_reason === "stop" && !chunks.some(({ error }) => error);
  const told = choices.map(({ delta }) => delta?.content ?? "").join("");
  return { whole, told, status: isWhole ? "succeeded" : "failed" };
}

/** `whole` is the response as it was sent, and `told` the text that a model or a user gets. */
export async function makeCall(server, scene, call) {
  const headers = call.user ? { "x-user-id": Buffer.from(call.user).toString("latin1") } : {};
  const send = { mcp: viaMcp, chat: viaChat }[call.via] ?? viaToolCalls;
  const request = { name: scene.skill, input: await argumentsOf(call, scene), say: call.say };
  return send({ url: server.url, key: scene.agent.key, headers }, request);
}
