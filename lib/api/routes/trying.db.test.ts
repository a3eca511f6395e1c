import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestServer } from "@/test/server";

let server: TestServer;

beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

test("samples are the latest values of recent calls, cut short, and masked if private", async () => {
  await server.publish({
    name: "greet",
    input_schema: { name: "string", pin: { type: "string", "x-sensitive": true }, tags: ["string"] },
    steps: [
      { id: "say", action: "template", params: { value: { pin: "{{ input.pin }}", long: "x".repeat(500) } } },
    ],
  });
  const agent = await server.agent("greeter");
  await agent.call("greet", { name: "Old", tags: ["a", "b"] });
  await agent.call("greet", { name: "Ada", pin: "swordfish-42" });
  await agent.call("greet", { name: { not: "text" } });

  expect((await server.admin("GET", "/skills/GREET/samples")).body).toEqual({
    input: { name: "Ada", pin: "[masked]", tags: ["a"] },
    steps: { say: "[masked]" },
  });
  await server.publish({
    name: "talk",
    steps: [{ id: "say", action: "template", params: { value: "x".repeat(500) } }],
  });
  await agent.call("talk");
  expect((await server.admin("GET", "/skills/talk/samples")).body.steps).toEqual({
    say: `${"x".repeat(119)}…`,
  });
  const tried = async (reveal) =>
    (await server.admin("POST", "/skills/greet/try", { body: { input: { pin: "7" }, reveal } })).body.output;
  expect([await tried(false), await tried(true)]).toMatchObject(["[masked]", { pin: "7" }]);
  expect((await server.admin("GET", "/skills/unsaved/samples")).body).toEqual({ input: {}, steps: {} });
  expect((await agent.request("GET", "/skills/greet/samples")).status).toBe(403);
});

test("an upload is read by its sender's tries, and by no agent", async () => {
  await server.publish({
    name: "read",
    steps: [{ id: "text", action: "extract", params: { artifact: "{{ input.file }}" } }],
  });
  const upload = (body) =>
    server.admin("POST", "/try-uploads?filename=note.txt", {
      body,
      headers: { "content-type": "text/plain" },
    });
  const { status, body } = await upload("你好");
  expect([status, body.name, body.size]).toEqual([201, "note.txt", 6]);

  const input = { file: body.id };
  expect((await server.admin("POST", "/skills/read/try", { body: { input } })).body.output).toBe("你好");
  expect((await (await server.agent("reader")).call("read", input)).error.kind).toBe("not_found");
  expect((await upload("")).body.errors[0].message).toBe("The file is empty. Pick another.");
});

test("code is inspected without the rest of a document", async () => {
  const inspect = async (main) =>
    (await server.admin("POST", "/code-inspections", { body: { files: { "main.ts": main } } })).body;
  expect(await inspect("export const total = () => 1;")).toEqual({ exports: ["total"], problems: [] });
  expect((await inspect("\nconst = 1;")).problems).toEqual([
    {
      path: "files.main.ts",
      code: "code.syntax",
      line: 2,
      column: 7,
      message: expect.stringMatching(/^Line 2/),
    },
  ]);
});
