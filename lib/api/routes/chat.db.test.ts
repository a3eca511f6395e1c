import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import OpenAI from "openai";
import { describe, expect, test, vi } from "vitest";
import { chatLab, GET_ORDER, REFUND_ORDER } from "@/test/chat-lab";
import { SCRIPTED_KEY } from "@/test/scripted-model";

let onHang = () => {};
const lab = chatLab(({ url }, response) => (url === "/hang" ? void onHang(response) : {}));
const clientFor = (apiKey = lab.agent.key) => new OpenAI({ baseURL: `${lab.server.url}/api/v1`, apiKey });
const question = (content = "Where is order 7?") => ({
  model: "gpt-any",
  messages: [{ role: "user", content }],
});
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe.each([false, true])("streamed: %s", (streams) => {
  const complete = (request, options) => {
    const { completions } = clientFor().chat;
    return streams
      ? completions
          .stream({ ...request, stream_options: { include_usage: true } }, options)
          .finalChatCompletion()
      : completions.create(request, options);
  };

  test("the official client gets an answer that used skills, with usage summed and its fields passed on", async () => {
    lab.model.script({ calls: [GET_ORDER] }, "It has shipped.");
    const fields = { max_tokens: 50, stop: ["END"], temperature: 1, seed: 4, top_k: 3 };
    expect(await complete({ ...question(), ...fields, tool_choice: "required" })).toMatchObject({
      model: "scripted",
      choices: [{ finish_reason: "stop", message: { role: "assistant", content: "It has shipped." } }],
      usage: { prompt_tokens: 200, completion_tokens: 20, total_tokens: 220 },
      skillyard: { call_ids: [expect.any(String)], waiting: [] },
    });
    expect(lab.model.requests).toMatchObject([{ ...fields, tool_choice: "required" }, fields]);
    expect(lab.model.requests[1].tool_choice).toBeUndefined();
  });

  test("an answer that must be JSON has none of the words between rounds", async () => {
    lab.model.script({ text: "Looking.", calls: [GET_ORDER] }, '{"state":"shipped"}');
    const { choices } = await complete({ ...question(), response_format: { type: "json_object" } });
    expect(choices[0].message.content).toBe('{"state":"shipped"}');
  });

  test("the caller's tools come back untouched, and a skill called beside them is remembered", async () => {
    const tools = [
      { type: "function", function: { name: "open_map", parameters: { type: "object", "x-own": 1 } } },
    ];
    const own = { name: "open_map", arguments: '{ "zoom": 1.0 }', id: "mine" };
    lab.model.script({ reasoning: "Both.", calls: [{ ...GET_ORDER, id: "ours" }, own] }, "There it is.");
    const asked = { ...question(`Show order 7 ${streams}`), tools };
    const first = await complete(asked);
    const [{ message, finish_reason }] = first.choices;
    expect(finish_reason).toBe("tool_calls");
    expect(message.tool_calls).toMatchObject([
      { id: "mine", function: { name: own.name, arguments: own.arguments } },
    ]);
    expect(lab.model.requests[0].tools.at(-1)).toEqual(tools[0]);

    const result = { role: "tool", tool_call_id: "mine", content: "opened" };
    const second = await complete({ ...asked, messages: [...asked.messages, message, result] });
    expect(lab.model.requests[1].messages.slice(2)).toMatchObject([
      { reasoning_content: "Both.", tool_calls: [{ id: "ours" }, { id: "mine" }] },
      { tool_call_id: "ours", content: expect.stringContaining("shipped") },
      result,
    ]);
    expect(second.skillyard.conversation_id).toBe(first.skillyard.conversation_id);
  });

  test("a waiting call ends the answer, and once confirmed its result reaches the model of that user alone", async () => {
    lab.model.script({ text: "One moment.", calls: [REFUND_ORDER] }, "Please confirm.", "Refunded.", "What?");
    const asked = question("Refund order 7");
    const { choices, skillyard } = await complete(asked);
    expect(skillyard.waiting).toMatchObject([{ skill: "refund_order", kind: "confirm" }]);
    expect(lab.model.requests[1].tool_choice).toBe("none");
    expect(lab.model.requests[1].messages.at(-1).content).toContain("has not run");
    expect(lab.upstream.received).toEqual([]);

    await clientFor().post(`/calls/${skillyard.waiting[0].call_id}/confirm`, {
      body: { decision: "approve" },
    });
    const again = { ...asked, messages: [...asked.messages, choices[0].message] };
    expect((await complete(again)).skillyard.waiting).toEqual([]);
    expect(lab.model.requests[2].messages.at(-1).content).toContain('"refunded":true');
    await complete(again, { headers: { "x-user-id": "someone-else" } });
    expect(JSON.stringify(lab.model.requests[3].messages)).not.toContain("refunded");
  });

  test("the client repeats a failure by itself only while no skill has run", async () => {
    lab.model.script(
      { error: { status: 500 } },
      { calls: [GET_ORDER] },
      { error: { status: 429 } },
      "Never.",
    );
    const error = await failureOf(complete(question()));
    expect(error).toMatchObject({
      code: "provider_rate_limit",
      message: expect.stringContaining("Try again"),
    });
    expect(error.headers?.get("x-should-retry")).toBe(streams ? null : "false");
    expect(lab.model.requests).toHaveLength(3);
  });

  test("an Idempotency-Key gets the first answer again", async () => {
    lab.model.script({ calls: [GET_ORDER] }, "Shipped.");
    const options = { headers: { "idempotency-key": `once-${streams}` } };
    const [first, second] = [await complete(question(), options), await complete(question(), options)];
    expect(second).toMatchObject({ choices: first.choices, skillyard: first.skillyard });
    expect(lab.model.requests).toHaveLength(2);
    expect((await failureOf(complete(question("Another"), options))).status).toBe(422);
  });

  test("a client that leaves cancels the read that it waited for", async () => {
    const steps = [{ action: "http", id: "a", connection: "shop", params: { method: "GET", path: "/hang" } }];
    await lab.server.publish({ name: "hang", steps, timeout_ms: 120_000 });
    lab.model.script({ calls: [{ name: "hang" }] });
    const leave = new AbortController();
    const closed = vi.fn();
    onHang = (response) => response.on("close", closed) && leave.abort();
    await failureOf(complete(question(), { signal: leave.signal }));
    await vi.waitFor(() => expect(closed).toHaveBeenCalled(), { timeout: 30_000 });
    expect(lab.model.requests).toHaveLength(1);
  });
});

test("text arrives while the model is still writing, and a stream that is cut off ends in an error", async () => {
  lab.model.script({ text: "It has", fault: "stall" }, { text: "It has", fault: "cut_off" });
  const open = () => clientFor().chat.completions.create({ ...question(), stream: true });
  let text = "";
  for await (const { choices } of await open()) {
    text += choices[0].delta.content;
    if (text) break;
  }
  expect(text).toBe("It has");
  const drain = async () => {
    for await (const { choices } of await open()) expect(choices[0].finish_reason).toBeNull();
  };
  expect(await failureOf(drain())).toMatchObject({ code: "cut_off" });
});

test("every error comes in OpenAI's envelope", async () => {
  const create = (request, key) => failureOf(clientFor(key).chat.completions.create(request));
  expect(await create(question(), "wrong")).toMatchObject({ status: 401, code: "invalid_api_key" });
  expect(await failureOf(clientFor("wrong").models.list())).toMatchObject({
    status: 401,
    type: "authentication_error",
  });
  expect(await create({ messages: [] })).toMatchObject({ status: 400, param: "messages" });
  expect(await create({ ...question(), n: 2 })).toMatchObject({ status: 400, param: "n" });
  lab.model.script({ error: { status: 401 } });
  expect(await create({ ...question(), stream: true })).toMatchObject({ status: 502, code: "provider_key" });
  expect(lab.model.requests).toHaveLength(1);
});

test("a request's fields take their Responses names", async () => {
  await lab.server.connect("newer", { ...lab.model.settings, api: "responses" });
  const { key } = await lab.server.agent("newer", { model_connection: "newer" });
  const json_schema = { name: "state", schema: { type: "object" } };
  const content = [
    { type: "text", text: "This one" },
    { type: "image_url", image_url: { url: "data:," } },
  ];
  lab.model.script("{}");
  const { choices } = await clientFor(key).chat.completions.create({
    ...question(content),
    max_tokens: 50,
    response_format: { type: "json_schema", json_schema },
  });
  expect(choices[0].message).toEqual({ role: "assistant", content: "{}", refusal: null });
  expect(lab.model.requests[0]).toMatchObject({
    max_output_tokens: 50,
    text: { format: { type: "json_schema", ...json_schema } },
    input: [
      { role: "system" },
      { content: [{ type: "input_text" }, { type: "input_image", image_url: "data:," }] },
    ],
  });
});

describe("the examples in the docs", () => {
  const run = (program, args, typed = "") => {
    const provider = {
      OPENAI_BASE_URL: lab.model.url,
      OPENAI_API_KEY: SCRIPTED_KEY,
      OPENAI_MODEL: "scripted",
    };
    const env = {
      ...process.env,
      ...provider,
      SKILLYARD_URL: lab.server.url,
      SKILLYARD_AGENT_KEY: lab.agent.key,
    };
    const running = promisify(execFile)(program, args, { env });
    running.child.stdin.end(typed);
    return running;
  };
  const loops = async (program, ...args) => {
    lab.model.script({ calls: [GET_ORDER] }, ({ messages }) => `Found ${messages.at(-1).content}`);
    const { stdout } = await run(program, [...args, "Where is order 7?"]);
    expect(stdout).toBe('Found {"id":7,"state":"shipped"}\n');
    expect(lab.model.requests[0].tools[0].function.name).toBe("get_order");
  };

  test("agent-loop.ts", () => loops(process.execPath, "--import", "tsx", "docs/examples/agent-loop.ts"));

  test("agent_loop.py", ({ skip }) => {
    skip(
      spawnSync("python3", ["-c", "import openai"]).status !== 0,
      "It needs python3 with the openai package.",
    );
    return loops("python3", "docs/examples/agent_loop.py");
  });

  test("chat.ts", async () => {
    lab.model.script({ calls: [REFUND_ORDER] }, "Please confirm.", "Refunded.");
    const { stdout } = await run(
      process.execPath,
      ["--import", "tsx", "docs/examples/chat.ts", "Refund 7"],
      "y\n",
    );
    expect(stdout).toBe("Please confirm.\nRun refund_order? [y/N] Refunded.\n");
    expect(lab.upstream.to("/refunds")).toHaveLength(1);
  });
});

test("the list has the agent's model, and with none connected a request says what to set up", async () => {
  expect((await clientFor().models.list()).data).toMatchObject([{ id: "scripted", object: "model" }]);
  for (const name of ["model", "newer"]) await lab.server.admin("DELETE", `/connections/${name}`);
  expect((await clientFor().models.list()).data).toEqual([]);
  const error = await failureOf(clientFor().chat.completions.create(question()));
  expect(error).toMatchObject({
    status: 503,
    code: "no_model",
    message: expect.stringContaining("under Connections"),
  });
  expect(error.headers.get("x-should-retry")).toBe("false");
});
