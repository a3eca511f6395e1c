import { beforeEach, expect, test } from "vitest";
import { chatLab, GET_ORDER } from "@/test/chat-lab";
import { ADMIN_TOKEN } from "@/test/server";

const lab = chatLab();
const post = (path: string, body?: unknown) => lab.server.admin("POST", path, { body });
const stored = async (query = "") => (await lab.server.admin("GET", `/evaluation-cases${query}`)).body.items;

beforeEach(() => lab.server.services.db.evaluationCase.deleteMany());

test("a request is stored once, encrypted, and a later answer corrects it", async () => {
  const add = async (request: string, skill: string | null) =>
    (await post("/evaluation-cases", { cases: [{ request, skill }] })).body;
  expect(await add("Where is my kettle?", "GET_ORDER")).toMatchObject({ added: 1 });
  expect(await add("Where is my kettle?", "get_order")).toMatchObject({ added: 0, changed: 0, unchanged: 1 });
  expect(await add("where is my  kettle?", null)).toMatchObject({ added: 0, changed: 1 });
  expect(await stored()).toMatchObject([{ skill: null, origin: "given", model_labelled: false }]);
  expect(JSON.stringify(await lab.server.services.db.evaluationCase.findMany())).not.toContain("kettle");
});

test("the list's CSV reads back as the same cases", async () => {
  const cases = [
    {
      request: '=1+1, "twice"\n订单',
      skill: "get_order",
      input: { order_id: 7 },
      messages: [{ role: "user", content: "hi" }],
    },
    { request: "pay me", skill: null, not_skill: "refund_order", model_labelled: true },
  ];
  await post("/evaluation-cases", { cases });
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const file = await (
    await fetch(`${lab.server.url}/api/v1/evaluation-cases?format=csv`, { headers })
  ).arrayBuffer();
  await lab.server.services.db.evaluationCase.deleteMany();
  expect((await post("/evaluation-cases/import", new Uint8Array(file))).body).toMatchObject({ added: 2 });
  expect(await stored()).toMatchObject(cases);
});

test("a file with one unknown skill stores nothing, and names its line", async () => {
  const { status, body } = await post("/evaluation-cases/import", "request,skill\na,get_order\nb,get_ordr");
  expect([status, body.detail]).toEqual([422, expect.stringMatching(/Line 3.*get_order/)]);
  expect(await stored()).toEqual([]);
});

test("a call becomes a case, unless it is private or has no request", async () => {
  const caseOf = async (call, body = {}) => (await post(`/calls/${call.call_id}/case`, body)).body;
  const call = await lab.agent.call("get_order", { order_id: 7 }, { user_request: "Money back for 7" });
  await caseOf(call, { skill: "refund_order" });
  expect(await stored()).toMatchObject([
    { request: "Money back for 7", skill: "refund_order", origin: "call" },
  ]);
  await post("/evaluation-cases", { cases: [{ request: "Money back for 7", skill: null }] });
  expect(await stored()).toMatchObject([{ skill: null, origin: "call" }]);
  expect((await caseOf(await lab.agent.call("get_order", { order_id: 7 }))).code).toBe("case.no_request");
  await lab.server.publish({
    name: "pin",
    input_schema: { type: "object", properties: { pin: { type: "string", "x-sensitive": true } } },
    result: {},
  });
  const secret = await lab.agent
    .with({ "x-user-id": "u1" })
    .call("pin", { pin: "4821" }, { user_request: "It is 4821" });
  expect((await caseOf(secret)).code).toBe("case.private");
});

test("a playground turn becomes a case, with the turns before it", async () => {
  const send = async (body: object) => {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    await (
      await fetch(`${lab.server.url}/api/v1/playground/messages`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      })
    ).text();
    return (await lab.server.admin("GET", "/playground/conversations")).body.items[0].id;
  };
  lab.model.script("Which one?", { calls: [GET_ORDER] }, "Shipped.");
  const id = await send({ agent: "lab", message: "My order" });
  await send({ id, agent: "lab", message: "Number 7" });
  await post(`/playground/conversations/${id}/case`, {});
  const messages = [
    { role: "user", content: "My order" },
    { role: "assistant", content: "Which one?" },
  ];
  expect(await stored()).toMatchObject([
    { request: "Number 7", skill: "get_order", messages, origin: "playground" },
  ]);
});

test("a model's drafts are model-labelled until confirmed, and replace no person's case", async () => {
  await post("/evaluation-cases", { cases: [{ request: "Send it back", skill: "refund_order" }] });
  const drafted = { requests: ["Where is 12?", "Send it back", 5], near_misses: ["Order me a pizza"] };
  lab.model.script({ calls: [{ name: "submit_requests", arguments: drafted }] });
  expect((await post("/evaluation-cases/draft", { skill: "get_order" })).body).toMatchObject({
    added: 2,
    changed: 0,
  });
  const waiting = await stored("?label=model");
  expect(waiting).toMatchObject([
    { skill: null, not_skill: "get_order" },
    { request: "Where is 12?", skill: "get_order" },
  ]);
  await post("/evaluation-cases/decide", { decision: "confirm", ids: [waiting[1].id] });
  await post("/evaluation-cases/decide", { decision: "delete", ids: [waiting[0].id] });
  expect(await stored("?label=person")).toHaveLength(2);
  expect(await stored("?label=model")).toEqual([]);
  lab.model.script("Sorry.");
  expect((await post("/evaluation-cases/draft", { skill: "get_order" })).body.code).toBe("case.none_drafted");
});

test("a skill's own should_trigger file gives cases, and one that is broken says so", async () => {
  const files = {
    "evals/triggers.json":
      '[{"query": "merge these", "should_trigger": true}, {"query": "print it", "should_trigger": false}]',
    "evals/old.json": '[{"query": "a", "should_trigger": tru}]',
  };
  const { body } = await post("/evaluations/estimate", {
    agent: "lab",
    candidates: [{ name: "pdf", description: "PDF files.", files }],
  });
  expect(body).toMatchObject({ cases: 2, warnings: [expect.stringContaining("evals/old.json")] });
});
