import { once } from "node:events";
import { createServer } from "node:http";
import protobuf from "protobufjs";
import { expect, onTestFinished, test, vi } from "vitest";
import { ADMIN_TOKEN, startTestServer } from "@/test/server";
import { SHOP_SECRET, shopStep, skillLab } from "@/test/skill-lab";

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const traceparent = `00-${TRACE}-00f067aa0ba902b7-01`;

// The fields of OTLP that this test reads.
const OTLP = protobuf
  .parse(`syntax = "proto3";
  message Request { repeated Resource resources = 1; }
  message Resource { repeated Scope scopes = 2; }
  message Scope { repeated Span spans = 2; }
  message Span { bytes trace = 1; bytes id = 2; bytes parent = 4; string name = 5; repeated Pair attributes = 9; }
  message Pair { string key = 1; Value value = 2; }
  message Value { string text = 1; }`)
  .root.lookupType("Request");

const lab = skillLab(({ url }, response) => (url === "/broken" ? void response.writeHead(500).end() : {}));

test("a call is a span under its caller's, with its steps below it and none of its data", async () => {
  const batches = [];
  const collector = createServer(async (request, response) => {
    batches.push({ url: request.url, bytes: Buffer.concat(await request.toArray()) });
    response.end();
  });
  await once(collector.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => collector.close().closeAllConnections());
  const server = await startTestServer({
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
  });
  await server.connect("shop", {
    type: "http",
    base_url: lab.upstream.url,
    headers: { authorization: SHOP_SECRET },
  });
  await server.publish({ name: "traced", steps: [shopStep("fetch", "GET /broken")] });
  const { call_id } = await (await server.agent("watched"))
    .with({ traceparent })
    .call("traced", { note: "private words" });
  await server.close();

  const [{ url, bytes }] = batches;
  const spans = OTLP.decode(bytes).resources[0].scopes[0].spans.map(
    ({ trace, id, parent, name, attributes }) => ({
      name,
      ...Object.fromEntries(
        Object.entries({ trace, id, parent }).map(([key, value]) => [
          key,
          Buffer.from(value).toString("hex"),
        ]),
      ),
      ...Object.fromEntries(attributes.map(({ key, value }) => [key, value.text])),
    }),
  );
  expect([url, spans]).toMatchObject([
    "/v1/traces",
    [
      { name: "http fetch", trace: TRACE, parent: spans[1].id, "skillyard.connection": "shop" },
      {
        name: "execute_tool traced",
        trace: TRACE,
        parent: "00f067aa0ba902b7",
        "gen_ai.tool.call.id": call_id,
        "error.type": "upstream",
      },
    ],
  ]);
  expect(lab.upstream.received[0].headers.traceparent).toBe(`00-${TRACE}-${spans[1].id}-01`);
  expect(bytes.toString()).not.toMatch(new RegExp(`private words|${SHOP_SECRET}`));
});

test("with no collector, a valid traceparent is passed on as it came", async () => {
  await lab.server.publish({ name: "passing", steps: [shopStep("fetch", "GET /fine")] });
  for (const given of [traceparent, "00-nonsense"])
    await lab.agent.with({ traceparent: given }).call("passing");
  expect(lab.upstream.received.map(({ headers }) => headers.traceparent)).toEqual([traceparent, undefined]);
});

test("a failure is logged with its call's id, and metrics count it, behind a token", async () => {
  const { log } = lab.server.services;
  vi.spyOn(log, "isLevelEnabled").mockReturnValue(true);
  const logged = vi.spyOn(log, "info");
  await lab.server.publish({ name: "failing", steps: [shopStep("fetch", "GET /broken")] });
  const { call_id } = await lab.agent.with({ traceparent }).call("failing");
  expect(logged).toHaveBeenCalledWith(
    expect.objectContaining({ call_id, trace_id: TRACE, error_kind: "upstream" }),
    "Call failed",
  );

  const scrape = (token) =>
    fetch(`${lab.server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect([(await scrape("")).status, (await scrape(lab.agent.key)).status]).toEqual([401, 403]);
  expect((await (await scrape(ADMIN_TOKEN)).text()).split("\n")).toEqual(
    expect.arrayContaining([
      'skillyard_calls_total{skill="failing",status="failed",error_kind="upstream"} 1',
      'skillyard_refusals_total{status="401"} 1',
      "skillyard_database_up 1",
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
});
