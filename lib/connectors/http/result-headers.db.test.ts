import { beforeAll, expect, test } from "vitest";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { SHOP_SECRET, shopStep, skillLab } from "@/test/skill-lab";

const HEADERS = {
  link: `</boats?from=k7&key=${SHOP_SECRET}>; rel="next"`,
  "x-total-count": "40",
  "x-mooring": "east",
  "x-served-by": "web-3",
  "x-auth-token": "earned",
  "set-cookie": "login=earned",
};
const lab = skillLab(({ url }, response) => {
  const status = Number(url.slice(1));
  if (status) return void response.writeHead(status, { location: "/boats/81" }).end();
  response.setHeaders(new Map(Object.entries(HEADERS)));
  return { boats: ["skiff"], owner: "Okafor" };
});

const KEPT = { link: expect.stringMatching(/^<\/boats\?from=k7&key=(?!shop)/), "x-total-count": "40" };
const get = shopStep("get", "GET /boats");
const BODY = "{{ steps.get.body }}";
const code = (ending, path = "/boats") => ({
  capabilities: { connections: ["shop"] },
  files: {
    "main.ts": `export async function run(_input, ctx) {
      const got = await ctx.http({ connection: "shop", path: "${path}" }); return ${ending}; }`,
  },
});
let count = 0;

async function run(document) {
  const name = `headers_${++count}`;
  await lab.server.publish({ name, approval: "none", ...document });
  const { call_id } = await lab.agent.call(name);
  return (await lab.agent.request("GET", `/calls/${call_id}`)).body;
}

beforeAll(() => lab.server.publish({ name: "boats", steps: [get], result: BODY }));

test.each([
  ["a step's body", { steps: [get], result: BODY }, KEPT],
  ["a nested skill", { steps: [{ id: "ask", action: "skill", params: { name: "boats" } }] }, KEPT],
  ["code that returns the body", code("got.body"), KEPT],
  ["a wrapped body", { steps: [get], result: { a: BODY } }, { "a.link": KEPT.link, "a.x-total-count": "40" }],
  ["the whole answer, which has its own", { steps: [get] }, undefined],
  ["one field", { steps: [get], result: "{{ steps.get.body.boats }}" }, undefined],
  ["code that returns one field", code("got.body.boats"), undefined],
  ["a filtered body", { steps: [get], result: BODY, output_schema: { boats: { type: "array" } } }, undefined],
])("the headers of %s", async (_what, document, headers) => {
  const call = await run(document);
  expect(call.status).toBe("succeeded");
  expect([call.headers, JSON.parse(call.message).untrusted_extras?.headers]).toEqual([headers, headers]);
});

test.each([201, 202, 204])("an empty %i tells where the new thing is", async (status) => {
  const { message } = await run({ steps: [shopStep("get", `POST /${status}`)], result: BODY });
  expect(message).toContain("/boats/81");
  expect((await run(code("got.body", `/${status}`))).message).toContain("/boats/81");
});

test("an import adds the headers that the answer declares, but no credential, and MCP tells them", async () => {
  const headers = { "X-Mooring": {}, "X-Auth-Token": {}, "Set-Cookie": {} };
  const body = {
    openapi: "3.0.3",
    info: { title: "Shop", version: "1" },
    paths: {
      "/boats": { get: { operationId: "list", responses: { 200: { $ref: "#/components/responses/A" } } } },
    },
    components: { responses: { A: { description: "A page.", headers } } },
  };
  await lab.server.admin(
    "POST",
    "/import?filename=shop.json&connection=shop&channel=stable&allowed_agents=*",
    { body },
  );
  const client = await connectMcp(lab.server.url, lab.agent.key, REVISIONS[0]);
  const { content, structuredContent } = await client.callTool({ name: "list" });
  expect(JSON.parse(content[0].text).untrusted_extras.headers).toEqual({ ...KEPT, "x-mooring": "east" });
  expect(structuredContent).toEqual({ boats: ["skiff"], owner: "Okafor" });
});
