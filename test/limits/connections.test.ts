import { Agent } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { compose } from "@/lib/connectors/email/compose";
import { readHttpParams } from "@/lib/connectors/http/build-request";
import { httpSettingsSchema } from "@/lib/connectors/http/settings";
import { askForOffers } from "@/lib/connectors/mcp/ask-for-offers";
import { listOffers } from "@/lib/connectors/mcp/list-offers";
import { Session } from "@/lib/connectors/mcp/session";
import { structuredAnswer } from "@/lib/connectors/model/structured-answer";
import { readRows } from "@/lib/connectors/sql/read-rows";
import { sqlSettingsSchema } from "@/lib/connectors/sql/settings";
import { startMcpServer } from "@/test/mcp-server";
import { names, nested, text } from "./sizes";

const email = (fields) => compose({}, { to: "a@example.com", subject: "", text: "", ...fields });
const http = (fields) => httpSettingsSchema.parse({ type: "http", base_url: "http://a.test", ...fields });
const sql = (fields) => sqlSettingsSchema.parse({ type: "sql", embedded: true, ...fields });

function listing(pages, tools) {
  let page = 0;
  const request = async () => ({ tools, nextCursor: ++page < pages ? "next" : undefined });
  return listOffers({ getServerCapabilities: () => ({ tools: {} }), request }, {}, "It");
}

test.each([
  ["a URL's host", 3_000, (n) => readHttpParams({ url: `http://${text(n)}/` })],
  ["an email's recipients", 50, (n) => email({ to: names(n).map((name) => `${name}@example.com`) })],
  ["an email's subject", 1_000, (n) => email({ subject: text(n) })],
  [
    "an email's attachments",
    20,
    (n) => email({ attachments: names(n).map((filename) => ({ filename, content: "" })) }),
  ],
  ["an email's size", 15_000_000, (n) => email({ text: text(n) })],
  ["JSON in a row", 200, (n) => readRows([{ name: "a", dataTypeID: 114 }], [[JSON.stringify(nested(n))]])],
  ["a model's JSON", 100, (n) => structuredAnswer({ type: "array" }, "It").read(JSON.stringify(nested(n)))],
  ["an MCP server's tools", 5_000, (n) => listing(1, names(n))],
  ["an MCP server's pages", 500, (n) => listing(n, [])],
  ["an MCP server's nesting", 200, (n) => listing(1, nested(n))],
  ["a setting's address", 2_000, (n) => http({ base_url: "http://a.test/".padEnd(n, "a") })],
  ["a setting's header", 8_000, (n) => http({ headers: { a: text(n) } })],
  ["a setting's seed", 1_000_000, (n) => sql({ seed: text(n) })],
  ["a setting's row_limit", 100_000, (n) => sql({ row_limit: n })],
])("%s stops at %i", async (_what, limit, attempt) => {
  await attempt(limit);
  await expect(async () => attempt(limit + 1)).rejects.toThrow();
});

test("an MCP server's answer stops at 10 MB", async () => {
  const server = await startMcpServer([
    { name: "flood", run: () => ({ content: [{ type: "text", text: text(10_000_001) }] }) },
  ]);
  const dispatcher = new Agent();
  const session = new Session({
    url: new URL(server.url),
    dispatcher,
    signed: (fetch) => fetch,
    label: "It",
  });
  onTestFinished(() => session.close().then(() => Promise.all([dispatcher.destroy(), server.close()])));
  const call = (client, options) => client.callTool({ name: "flood" }, options);
  await expect(session.run(call, new AbortController().signal)).rejects.toMatchObject({ kind: "limit" });
});

test("listing tools stops after 30 seconds", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const open = { client: { listOffers: () => new Promise(() => {}) }, scrub: (value) => value };
  const listed = askForOffers(
    { find: () => ({ type: "mcp", open }), openFor: () => open },
    { kind: "system" },
    "silent",
  );
  const refused = expect(listed).rejects.toMatchObject({ status: 502 });
  await vi.advanceTimersByTimeAsync(30_000);
  await refused;
});
