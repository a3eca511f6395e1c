import { expect } from "vitest";
import { legacyZipOf } from "@/test/zip";
import { writeJson } from "./case-json";

function connectionSettings({ connection, mcp, model }, url) {
  if (connection?.type) return connection;
  if (mcp) return { type: "mcp", url, ...connection };
  if (model)
    return { type: "model", base_url: url, api_key: "sk-mock-0123456789", model: "mock", ...connection };
  return { type: "http", base_url: url, ...connection };
}

/** Gives a case its agent, its connection and its skill. All three are named after it. */
export async function setUp(server, given, url) {
  const name = given.id.replace("-", "_");
  const send = async (method, path, body) => {
    const answer = await server.admin(method, path, {
      body: body instanceof Uint8Array ? body : writeJson(body),
    });
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  };
  const importFile = (filename, body, more = {}) =>
    send("POST", `/import?${new URLSearchParams({ filename, allowed_agents: name, ...more })}`, body);

  const importOpenApi = async (part) => {
    const document = { openapi: "3.0.3", info: { title: name, version: "1" }, servers: [{ url }], ...part };
    const report = await importFile("openapi.json", document, { connection: name });
    const missing = report.connections.filter(({ exists }) => !exists);
    for (const { name: further, suggested } of missing) await server.connect(further, suggested);
    return missing.length > 0 ? importFile("openapi.json", document, { connection: name }) : report;
  };
  const importTool = ({ tool }) =>
    send("POST", `/connections/${name}/import`, {
      reading: tool.annotations?.readOnlyHint ? [tool.name] : [],
      allowed_agents: [name],
    });
  const importAndBind = async ({ name: filename, json, zip, names_in = "utf-8" }) => {
    const report = await importFile(filename, zip ? await legacyZipOf(zip, names_in) : json);
    const names = report.imported.map((skill) => skill.name);
    if (given.bind) await send("POST", "/executors/bind", { connection: name, names, effect: given.bind });
    return report;
  };
  const publish = (part) =>
    send("PUT", `/skills/${name}?channel=stable`, {
      name,
      description: "The skill of one case.",
      allowed_agents: [name],
      ...part,
      steps: part.steps?.map((step) => ({ connection: name, ...step })),
    });

  await server.connect(name, connectionSettings(given, url));
  const agent = await server.agent(name, { confirms_for_itself: true });
  if (given.model) await send("PATCH", `/agents/${name}`, { model_connection: name });
  if (given.skill) await publish(given.skill);
  const report =
    (given.openapi && (await importOpenApi(given.openapi))) ||
    (given.mcp && (await importTool(given.mcp))) ||
    (given.file && (await importAndBind(given.file)));
  const skill = report ? report.imported[0]?.name : name;
  const listed = async (format) =>
    (await agent.request("GET", `/tools?format=${format}`)).body.tools.find((tool) => tool.name === skill);
  return { name, agent, report, skill, listed };
}
