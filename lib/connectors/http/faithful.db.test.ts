import { expect, test } from "vitest";
import { SHOP_SECRET, shopStep, skillLab } from "@/test/skill-lab";

let next = [];
const lab = skillLab((_request, response) => {
  const [status, headers, body] = next.shift() ?? [];
  return status ? void response.writeHead(status, headers).end(body) : { ok: true };
});

const JSON_TYPE = { "content-type": "application/json" };
let count = 0;

/** Runs one step against these answers, and gives the call as the log has it. */
async function run(step, ...answers) {
  next = answers;
  const name = `faithful_${++count}`;
  await lab.server.publish({ name, approval: "none", steps: [step] });
  const answer = await lab.agent.call(name);
  return { ...answer, logged: () => lab.server.admin("GET", `/calls/${answer.call_id}`) };
}

const order = shopStep("order", "POST /orders", { params: { body: { pears: 2 } } });
const seen = () => lab.upstream.received.map(({ method, url, body }) => `${method} ${url} ${body}`.trim());

test.each([301, 307, 308])(
  "a %i sends the same write to the new address, and is in the trace",
  async (status) => {
    const call = await run(order, [status, { location: "/v2/orders?ticket=1" }]);
    expect(call.status).toBe("succeeded");
    expect(seen()).toEqual(['POST /orders {"pears":2}', 'POST /v2/orders?ticket=1 {"pears":2}']);
    expect((await call.logged()).body.trace.steps[0].logs).toEqual([`A ${status} redirect to /v2/orders`]);
  },
);

test("a 303 fetches the write's result", async () => {
  expect((await run(order, [303, { location: "/orders/7" }])).status).toBe("succeeded");
  expect(seen()).toEqual(['POST /orders {"pears":2}', "GET /orders/7"]);
});

test.each(["POST", "PUT"])("a 302 to a %s is neither dropped nor repeated, but fails", async (method) => {
  const step = shopStep("order", `${method} /orders`, { retry: 1 });
  const call = await run(step, [302, { location: `/login/${SHOP_SECRET}` }]);
  expect(call).toMatchObject({ may_have_written: true, error: { message: expect.stringContaining("302") } });
  expect(seen()).toHaveLength(1);
  const trace = JSON.stringify((await call.logged()).body.trace);
  expect(trace).toContain("A 302 redirect to /login/");
  expect(trace).not.toContain(SHOP_SECRET);
});

test("a redirect to nowhere fails", async () => {
  expect((await run(order, [301, {}])).error.message).toContain("no address");
});

test.each(['{"pears": [1, 2', "<html>Sign in</html>"])("a 200 whose JSON is %s fails", async (body) => {
  expect(await run(order, [200, JSON_TYPE, body])).toMatchObject({
    may_have_written: true,
    error: { kind: "upstream", message: expect.stringContaining("broken") },
  });
});

test.each([
  ["application/x-ndjson", "{}\n{}\n", "{}\n{}\n"],
  ["application/json", " ", null],
  ["application/json", '{"success":false}', { success: false }],
])("%s with the body %j is an answer", async (type, text, body) => {
  expect((await run(order, [200, { "content-type": type }, text])).output.body).toEqual(body);
});

const filler = "Something went amiss. ".repeat(400);

test.each([
  [
    JSON_TYPE,
    JSON.stringify({ help: filler, errors: ["pears: at most 1"], stack: Array(900).fill("at line 1") }),
  ],
  [{ "content-type": "application/xml" }, "<Error><Message>pears: at most 1</Message></Error>"],
  [{ "content-type": "text/html" }, `<html><style>${filler}</style><p>pears: at most 1</p><script>${filler}`],
  [{ "content-type": "text/plain" }, `${filler} pears: at most 1`],
])("the reason of a refusal in %j reaches the model", async (headers, body) => {
  const { error } = await run(order, [400, headers, body]);
  expect(error.message).toContain("pears: at most 1");
  expect(error.message.length).toBeLessThan(4_100);
});

test("a retry is not made where the service asks for more time than is left", async () => {
  const { error } = await run(shopStep("get", "GET /pears", { retry: 2 }), [503, { "retry-after": "3600" }]);
  expect(error).toMatchObject({ kind: "upstream", message: expect.stringContaining("a wait of 3600 s") });
  expect(seen()).toHaveLength(1);
});

test("a query keeps its spaces and its pluses apart, and the connection's cookies join the step's", async () => {
  await lab.server.connect("strict", {
    type: "http",
    base_url: lab.upstream.url,
    query: { team: "r d" },
    headers: { Cookie: "login=mine-0123" },
  });
  const params = { query: { q: "c++ books", team: "other" }, headers: { cookie: "login=theirs; lang=fi" } };
  await run(shopStep("get", "GET /find?$sort=year%20desc", { connection: "strict", params }));
  expect(lab.upstream.received).toMatchObject([
    {
      url: "/find?$sort=year%20desc&q=c%2B%2B%20books&team=r%20d",
      headers: { cookie: "login=mine-0123; lang=fi" },
    },
  ]);
});

test.each([
  [200, true, /address\.$/],
  [404, true, /does not show that a login works/],
  [429, false, /429/],
])("the connection's test says what a %i proves", async (status, ok, message) => {
  next = [[status]];
  expect((await lab.server.admin("POST", "/connections/shop/test")).body).toMatchObject({
    ok,
    message: expect.stringMatching(message),
  });
});

test.each([
  [{ ok: false, error: "channel_not_found" }, "business"],
  [{ error: { message: "No such bin." } }, "business"],
  [{ success: "false" }, "business"],
  [{ ok: false, checked: 3 }, undefined],
  [{ error: null }, undefined],
  [{ job: 7, error: "Out of paper" }, undefined],
])("with business_errors, the answer %j fails as %s", async (answer, kind) => {
  const step = shopStep("ask", "GET /bins", { params: { business_errors: true } });
  expect((await run(step, [200, JSON_TYPE, JSON.stringify(answer)])).error?.kind).toBe(kind);
});
