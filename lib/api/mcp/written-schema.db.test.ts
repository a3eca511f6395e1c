import { expect, onTestFinished, test } from "vitest";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { startMcpServer } from "@/test/mcp-server";
import { skillLab } from "@/test/skill-lab";
// A server's tool, and the document that release 0.1.0 stored when it imported that.
import released from "./imported-by-0.1.0.json";

const lab = skillLab();

test("a tool that 0.1.0 imported is listed and checked by its server's own schema, with no refresh", async () => {
  const post = await startMcpServer([released.tool]);
  onTestFinished(() => post.close());
  await lab.server.connect("post", { type: "mcp", url: post.url });
  await lab.server.publish(released.document);
  for (const revision of REVISIONS) {
    const client = await connectMcp(lab.server.url, lab.agent.key, revision);
    expect((await client.listTools()).tools[0].inputSchema).toEqual(released.tool.inputSchema);
  }
  expect((await lab.agent.call("route_parcel", { "ship[to]": "Oslo" })).status).toBe("succeeded");
  const both = await lab.agent.call("route_parcel", { "ship[to]": "Oslo", desk: 4 });
  expect(both.error.kind).toBe("invalid_arguments");
  const { tools } = (await lab.server.admin("GET", "/connections/post/tools")).body;
  expect(tools).toMatchObject([{ kind: "tool", status: "unchanged" }]);
});

test("an imported tool that only reads keeps its output schema, and the official client refuses no result", async () => {
  const outputSchema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    properties: { rows: { type: "array", items: { $ref: "#/$defs/Row" } } },
    required: ["rows"],
    additionalProperties: false,
    $defs: { Row: { type: "string", minLength: 1 } },
  };
  const rounding = { ...outputSchema, $defs: { Row: { type: "number", multipleOf: 0.01 } } };
  const run = (input) => ({ content: [], structuredContent: input });
  const shelf = await startMcpServer([
    { name: "list_rows", outputSchema, run },
    { name: "add_rows", outputSchema, run },
    { name: "list_prices", outputSchema: rounding, run },
  ]);
  onTestFinished(() => shelf.close());
  await lab.server.connect("shelf", { type: "mcp", url: shelf.url });
  const body = { reading: ["list_rows", "list_prices"], allowed_agents: ["lab"] };
  await lab.server.admin("POST", "/connections/shelf/import", { body });
  for (const revision of REVISIONS) {
    const client = await connectMcp(lab.server.url, lab.agent.key, revision);
    const { tools } = await client.listTools();
    expect(tools.find(({ name }) => name === "list_rows").outputSchema).toEqual(outputSchema);
    const call = (name, rows) => client.callTool({ name, arguments: { rows } });
    for (const rows of [["a"], Array(2_000).fill("a long row")])
      expect((await call("list_rows", rows)).structuredContent).toEqual({ rows });
    const misfit = await call("list_rows", [7]);
    expect([misfit.isError, misfit.content[0].text]).toEqual([
      true,
      expect.stringContaining("output schema"),
    ]);
    expect((await call("add_rows", ["a"])).structuredContent._skillyard.status).toBe("awaiting_approval");
    expect((await call("list_prices", [0.07])).structuredContent).toEqual({ rows: [0.07] });
  }
});
