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
