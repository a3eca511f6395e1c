import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { commandFolder } from "@/test/command-folder";
import { startTestServer, type TestServer } from "@/test/server";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server?.close());

const paste = async (text, more = {}) =>
  (
    await server.admin("POST", "/connections/import", {
      body: { text: typeof text === "string" ? text : JSON.stringify(text), ...more },
    })
  ).body;
const stored = (name) => server.services.connections.find(name)?.open.settings;
const ENTRY = '"time": {"command": "uvx", "args": ["mcp-server-time"]}';

test.each([
  `{"mcpServers": {${ENTRY}}, "globalShortcut": ""}`,
  `\uFEFF{ // mine\r\n"servers": {${ENTRY},},}`,
  `{"editor.tabSize": 2, "mcp": {"servers": {${ENTRY}}}}`,
  `"mcpServers": {${ENTRY}},`,
  `${ENTRY} // the clock`,
  `\`\`\`json\n{${ENTRY}}\n\`\`\``,
  "{“time”:\u00A0{“command”: “uvx mcp-server-time”}}",
  '{"time": {"command": "cmd", "args": ["/c", "uvx", "mcp-server-time"]}}',
])("%j is read", async (text) => {
  expect((await paste(text, { dry_run: true })).servers).toMatchObject([
    { name: "time", status: "new", address: "uvx mcp-server-time" },
  ]);
  expect(stored("time")).toBeUndefined();
});

test("text that is no block says why", async () => {
  expect((await paste('{\n"mcpServers": {\n"a" {}}}')).errors[0].message).toContain("line 3");
  expect((await paste({ theme: "dark" })).errors).toMatchObject([{ code: "paste.no_servers" }]);
});

test("too many servers are refused", async () => {
  const servers = Object.fromEntries(
    Array.from({ length: 101 }, (_, index) => [`s${index}`, { command: "a" }]),
  );
  expect((await paste({ servers })).errors).toMatchObject([{ code: "paste.too_many" }]);
});

test("placeholders are asked for, and never come from the server's environment or show in arguments", async () => {
  const text = {
    inputs: [{ id: "pin", description: "Your PIN", password: true }],
    servers: {
      bank: {
        command: "npx",
        args: ["bank", `--pin=\${input:pin}`, `\${PORT}`],
        env: { PORT: 80, WHERE: `\${env:PATH}` },
      },
      docs: {
        type: "http",
        url: `https://docs.invalid/mcp?key=\${input:pin}`,
        headers: { "X-Pin": `\${input:pin}` },
      },
    },
  };
  expect((await paste(text, { dry_run: true })).placeholders).toEqual([
    { id: "env:PATH", secret: true },
    { id: "input:pin", description: "Your PIN", secret: true },
  ]);
  expect((await paste(text, { values: { "input:pin": "4711" } })).errors).toMatchObject([
    { path: "values.env:PATH" },
  ]);
  expect(stored("docs")).toBeUndefined();
  const report = await paste(text, { values: { "input:pin": "47&11", "env:PATH": "here" } });
  expect(JSON.stringify(report)).not.toContain("47");
  expect(stored("bank")).toMatchObject({
    args: ["bank", `--pin=\${INPUT_PIN_SECRET}`, `\${PORT}`],
    env: { PORT: "80", WHERE: "here", INPUT_PIN_SECRET: "47&11" },
    network: false,
    folders: [],
  });
  expect(stored("docs")).toMatchObject({
    url: "https://docs.invalid/mcp",
    query: { key: "47&11" },
    headers: { "X-Pin": "47&11" },
  });
});

test("names are mended, folders only suggested, and a second paste makes nothing", async () => {
  const { folder, script, remove } = await commandFolder();
  onTestFinished(remove);
  await server.connect("My_Files", { type: "http", base_url: "https://a.invalid" });
  const mcpServers = {
    "My Files!": { command: "node", args: [script, "C:\\Users\\ada"] },
    boxed: { command: "docker", args: ["run", "-i", "a"] },
    off: { command: "npx", args: ["a"], disabled: true },
  };
  expect((await paste({ mcpServers }, { dry_run: true })).servers).toMatchObject([
    {
      name: "My_Files_2",
      status: "new",
      suggested_folders: [folder],
      notes: [expect.stringContaining("C:\\Users")],
    },
    { status: "unusable", notes: [expect.stringContaining("give its url")] },
    { status: "skipped" },
  ]);
  const choose = (choice) =>
    paste({ mcpServers }, { servers: { off: { skip: false }, "My Files!": choice } });
  expect((await choose({ folders: [{ path: "/proc" }] })).errors).toMatchObject([
    { path: "servers.My Files!.folders.0.path" },
  ]);
  expect((await choose({ name: "off" })).servers.map(({ name }) => name)).toEqual(["off", "boxed", "off_2"]);
  expect((await choose({ name: "off" })).errors).toMatchObject([{ code: "connection.exists" }]);
  await choose({ network: true, folders: [{ path: folder }] });
  expect(stored("My_Files_2")).toMatchObject({ network: true, folders: [{ path: folder, read_only: true }] });
  expect((await paste({ mcpServers })).servers.map(({ status }) => status)).toEqual([
    "exists",
    "unusable",
    "exists",
  ]);
});
