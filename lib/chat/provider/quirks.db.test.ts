import { beforeEach, expect, test } from "vitest";
import { chatLab, GET_ORDER } from "@/test/chat-lab";

const lab = chatLab();
const refusal = (message) => ({ error: { status: 400, message } });
const user = (content) => ({ role: "user", content });
const chat = (body = {}) =>
  lab.agent.request("POST", "/chat/completions", { body: { messages: [user("Hi")], ...body } });
const testModel = async () => (await lab.server.admin("POST", "/connections/model/test")).body;
const paths = () => lab.model.received.map(({ url }) => url);
const NO_TOOLS_HERE = refusal(
  "Function tools with reasoning_effort are not supported for this model in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
);

let connections = 0;
beforeEach(async () => {
  await lab.server.connect("model", { ...lab.model.settings, model: `model-${++connections}` });
  lab.model.script();
});

test("a model that takes tools only by the Responses API is asked there, from then on", async () => {
  lab.model.script(NO_TOOLS_HERE, { calls: [GET_ORDER] }, "Shipped.", "Hello.");
  expect((await chat()).body.choices[0].message.content).toBe("Shipped.");
  expect((await chat()).status).toBe(200);
  expect(paths()).toEqual(["/v1/chat/completions", ...Array(3).fill("/v1/responses")]);
});

test("a connection's test offers a tool, and says when only that is refused", async () => {
  lab.model.script({ calls: [{ name: "get_time" }] });
  expect((await testModel()).ok).toBe(true);
  lab.model.always(({ tools }) => (tools ? refusal("It does not support tools.") : "OK"));
  expect(await testModel()).toMatchObject({ ok: false, message: expect.stringContaining("refuses tools") });
  lab.model.script(NO_TOOLS_HERE, "OK");
  expect((await testModel()).ok).toBe(true);
  expect([paths()[1], lab.model.requests[1].tools.length]).toEqual(["/v1/responses", 1]);
});

test("the same refusal twice is the answer", async () => {
  lab.model.always(NO_TOOLS_HERE);
  expect((await chat()).body.error.message).toContain("Function tools");
  expect(paths()).toHaveLength(2);
});

test("a token limit goes under the name that the model asks for", async () => {
  lab.model.always((request) =>
    "max_tokens" in request ? refusal("Use 'max_completion_tokens' instead.") : "Hello.",
  );
  expect((await chat({ max_tokens: 30 })).status).toBe(200);
  expect(lab.model.requests[1].max_completion_tokens).toBe(30);
});

test.each([
  ["insufficient_system_resource", undefined],
  ["model_length", "length"],
  ["sensitive", "content_filter"],
  ["eos", "stop"],
])("the finish reason %s is answered as %s", async (finish, expected) => {
  lab.model.script({ text: "So far", finish });
  const { status, body } = await chat();
  expect([status === 200, body.choices?.[0].finish_reason]).toEqual([expected !== undefined, expected]);
});

test.each([
  ["ada", "A greeting."],
  [undefined, ""],
])("for the user %s, an earlier answer goes back with the reasoning %j", async (name, reasoning) => {
  lab.model.always(({ messages }) =>
    messages.some((message) => message.role === "assistant" && message.reasoning_content === undefined)
      ? refusal("The `reasoning_content` in the thinking mode must be passed back to the API.")
      : { text: "Hello.", reasoning: "A greeting." },
  );
  await chat({ user: name });
  const messages = [user("Hi"), { role: "assistant", content: "Hello." }, user("And now?")];
  expect((await chat({ user: name, messages })).status).toBe(200);
  expect(lab.model.requests.at(-1).messages.at(-2).reasoning_content).toBe(reasoning);
});
