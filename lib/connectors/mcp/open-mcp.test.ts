import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { Failure } from "@/lib/platform/failure";
import { startMcpServer } from "@/test/mcp-server";
import { startUpstream } from "@/test/upstream";
import { openMcp } from "./open-mcp";

function open(settings, now = () => new Date()) {
  const link = openMcp({ headers: {}, query: {}, ...settings }, { name: "desk", platform: { now } });
  const call = (signal = new AbortController().signal) => link.prepare({ tool: "pay" })({ signal });
  return { call, close: link.close };
}

async function startDesk(options) {
  const desk = await startMcpServer([{ name: "pay" }], options);
  onTestFinished(desk.close);
  return desk;
}

test("a write whose call ended while it waited for a token is never sent", async () => {
  const desk = await startDesk({ sessions: true });
  const caller = new AbortController();
  let shiftMs = 0;
  const provider = await startUpstream(() => {
    if (shiftMs > 0) caller.abort(new Failure("timeout", { code: "timeout.work", message: "Out of time" }));
    return { access_token: "tok-abcdef", token_type: "bearer", expires_in: 600 };
  });
  onTestFinished(provider.close);
  const auth = {
    type: "oauth_client_credentials",
    token_url: provider.url,
    client_id: "a",
    client_secret: "secret",
  };
  const { call, close } = open({ url: desk.url, auth }, () => new Date(Date.now() + shiftMs));
  await call();
  shiftMs = 3_600_000;
  await expect(call(caller.signal)).rejects.toThrow("Out of time");
  await close();
  expect(desk.calls).toHaveLength(1);
});

test.each([400, 404])("a write that ran is not sent again after a gateway's %i", async (status) => {
  const desk = await startDesk();
  const gateway = await startUpstream(async ({ method, headers, body }, response) => {
    const passed = Object.entries(headers).filter(([name]) => /^(mcp-|accept$|content-type)/.test(name));
    const answer = await fetch(desk.url, { method, headers: passed, body });
    const text = await answer.text();
    if (desk.calls.length === 2 && body.includes("tools/call")) response.writeHead(status).end("Bad answer");
    else
      response
        .writeHead(answer.status, { "content-type": answer.headers.get("content-type") ?? "" })
        .end(text);
  });
  onTestFinished(gateway.close);
  const { call, close } = open({ url: gateway.url });
  onTestFinished(close);
  await call();
  await expect(call()).rejects.toThrow(`answered ${status}`);
  expect(desk.calls).toHaveLength(2);
});

test("a secret in an error's JSON is hidden, however that is escaped", async () => {
  const refusing = await startUpstream((_request, response) => {
    response.writeHead(403).end('{"refused":"tok\\/abcdef+ghi"}');
  });
  onTestFinished(refusing.close);
  const { call, close } = open({ url: refusing.url, headers: { "x-api-key": "tok/abcdef+ghi" } });
  onTestFinished(close);
  const { message, detail } = await call().catch((error) => error);
  expect(`${message} ${detail}`).toMatch(/^(?!.*abcdef).*403/);
});

test.each([true, false])("a token request names the server, unless that is refused: %s", async (refuses) => {
  const desk = await startDesk({});
  const resourceIn = ({ body }) => new URLSearchParams(body).get("resource");
  const provider = await startUpstream((request, response) => {
    if (!refuses || !resourceIn(request)) return { access_token: "tok-abcdef" };
    response.statusCode = 400;
    return { error: "invalid_target" };
  });
  onTestFinished(provider.close);
  const auth = {
    type: "oauth_client_credentials",
    token_url: provider.url,
    client_id: "a",
    client_secret: "secret",
  };
  const { call, close } = open({ url: desk.url, auth });
  await call().finally(close);
  expect(provider.received.map(resourceIn)).toEqual(refuses ? [desk.url, null] : [desk.url]);
});

test("a refusal of the arguments is passed on whole, with its data", async () => {
  const run = () => {
    const reason = `${"The arguments did not pass validation. ".repeat(10)}See the fields.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, reason, { fields: { iban: "Too short" } });
  };
  const desk = await startMcpServer([{ name: "pay", run }]);
  onTestFinished(desk.close);
  const { call, close } = open({ url: desk.url });
  await expect(call().finally(close)).rejects.toThrow('See the fields. {"fields":{"iban":"Too short"}}');
});
