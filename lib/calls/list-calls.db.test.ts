import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { recordAt } from "@/test/call-records";
import { startTestServer, type TestServer } from "@/test/server";
import { writeCalls } from "./write-calls";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const list = async (query) => (await server.admin("GET", `/calls?${new URLSearchParams(query)}`)).body;
const ids = ({ items }) => items.map(({ call_id }) => call_id);

describe("the log", () => {
  const records = [
    recordAt("2020-03-01T10:00:00.000Z", { userId: "李雷", conversationId: "c1" }),
    recordAt("2020-03-01T10:00:00.001Z", { errorKind: "timeout", agent: "sales" }),
    recordAt("2020-03-01T11:00:00Z", { skill: "Refund", errorKind: "business", origin: "dry_run" }),
    recordAt("2020-03-02T00:00:00Z", { status: "running", endedAt: null, conversationId: "c1" }),
  ];
  beforeAll(async () => {
    await server.publish({ name: "Refund", result: "done" });
    await writeCalls(server.services.pool, records);
  });

  test.each([
    [{}, [3, 2, 1, 0]],
    [{ skill: "refund" }, [2]],
    [{ agent: "sales" }, [1]],
    [{ user: "李雷" }, [0]],
    [{ user: "%" }, []],
    [{ conversation: "c1" }, [3, 0]],
    [{ status: "failed" }, [2, 1]],
    [{ status: "ended" }, [2, 1, 0]],
    [{ error_kind: "timeout" }, [1]],
    [{ origin: "live", status: "failed" }, [1]],
    [{ from: "2020-03-01T10:00:00.001Z" }, [3, 2, 1]],
    [{ to: "2020-03-01T18:00:00.001+08:00" }, [0]],
    [{ from: "2020-03-01", to: "2020-03-02" }, [2, 1, 0]],
    [{ period: "30d" }, []],
  ])("filters by %j", async (query, expected) => {
    const found = await list({ to: "2020-04-01", ...query });
    expect(ids(found)).toEqual(expected.map((index) => records[index].id));
  });

  test("pages with no gap or repeat, while calls arrive and within one millisecond", async () => {
    const burst = Array.from({ length: 9 }, () => recordAt("2021-01-01T00:00:00Z", { skill: "burst" }));
    await writeCalls(server.services.pool, burst);
    const pages = [await list({ skill: "burst", limit: 3 })];
    while (pages.at(-1).next_cursor) {
      await writeCalls(server.services.pool, [recordAt("2021-01-02T00:00:00Z", { skill: "burst" })]);
      pages.push(await list({ skill: "burst", limit: 3, cursor: pages.at(-1).next_cursor }));
    }
    expect(pages).toHaveLength(3);
    expect(pages.flatMap(ids)).toEqual(
      burst
        .map(({ id }) => id)
        .sort()
        .reverse(),
    );
  });

  test.each([
    [{ from: "yesterday" }, "from"],
    [{ from: "2020-03-02", to: "2020-03-01" }, "to"],
    [{ cursor: "3" }, "cursor"],
    [{ limit: 201 }, "limit"],
    [{ user: "a\0b" }, "user"],
  ])("refuses %j at its field", async (query, path) => {
    expect(await list(query)).toMatchObject({ status: 422, errors: [{ path }] });
  });

  test("is closed to agents", async () => {
    const agent = await server.agent("nosy");
    expect((await agent.request("GET", "/calls")).status).toBe(403);
  });
});

describe("a call's artifacts", () => {
  const upload = async (agent, text) =>
    (await agent.request("POST", "/artifacts?filename=a.txt", { body: Buffer.from(text) })).body.id;
  const read = (call, id) => server.admin("GET", `/calls/${call.call_id}/artifacts/${id}`);
  let agent: Awaited<ReturnType<TestServer["agent"]>>;
  beforeAll(async () => {
    agent = await server.agent("files");
    const input_schema = { file: { type: "string" }, pin: { type: "string", "x-sensitive": true } };
    await server.publish({ name: "take_pin", input_schema, result: "taken" });
    await server.publish({ name: "take", input_schema: { file: "string" }, result: "taken" });
  });

  test("are those of its own caller that it names", async () => {
    const [own, unnamed] = [await upload(agent, "你好"), await upload(agent, "other")];
    const foreign = await upload(agent.with({ "x-user-id": "ann" }), "hers");
    const call = await agent.call("take", { file: `${own} ${foreign}` });
    const { items } = (await server.admin("GET", `/calls/${call.call_id}/artifacts`)).body;
    expect(items).toMatchObject([{ id: own, name: "a.txt", size: 6, sensitive: false }]);
    expect(Buffer.from((await read(call, own)).body.base64, "base64").toString()).toBe("你好");
    for (const id of [unnamed, foreign, "junk"]) expect((await read(call, id)).status).toBe(404);
  });

  test("are withheld when the call is private", async () => {
    const file = await upload(agent, "pin 4711");
    expect((await read(await agent.call("take_pin", { file, pin: "4711" }), file)).status).toBe(403);
  });

  test("include a long output, until it expires", async () => {
    await server.publish({ name: "long", result: "x".repeat(20_000) });
    const call = await agent.call("long");
    expect((await read(call, call.output.artifact_id)).body.size).toBe(20_000);
    server.advanceClock(8 * 86_400_000);
    expect((await read(call, call.output.artifact_id)).status).toBe(404);
  });
});
