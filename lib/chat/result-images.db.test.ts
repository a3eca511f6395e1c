import { beforeAll, expect, test } from "vitest";
import { chatLab, GET_ORDER } from "@/test/chat-lab";
import { shopStep } from "@/test/skill-lab";
import { MAX_IMAGE_BYTES, MAX_IMAGES } from "./result-images";

const lab = chatLab(({ url }, response) => {
  response.setHeader("content-type", "image/png").end(Buffer.alloc(Number(url.slice(1)), 200));
});
const photo = (size = 30) => ({ name: "photo", arguments: { size } });
const URL_OF_PHOTO = `data:image/png;base64,${Buffer.alloc(30, 200).toString("base64")}`;
const user = (content) => ({ role: "user", content });
const chat = async (messages = [user("Show me")]) =>
  (await lab.agent.request("POST", "/chat/completions", { body: { messages } })).body;
const sent = (at = -1) => JSON.stringify(lab.model.requests.at(at));
const imagesSent = (at) => sent(at).split("data:image/png").length - 1;

beforeAll(() =>
  lab.server.publish({
    name: "photo",
    steps: [shopStep("get", "GET /{{ input.size }}")],
    result: "{{ steps.get.body }}",
  }),
);

test("a round's images follow its last tool message", async () => {
  lab.model.script({ calls: [photo(), GET_ORDER] }, "A grey square.");
  await chat();
  expect(lab.model.requests[1].messages.slice(-3)).toMatchObject([
    { role: "tool", content: expect.not.stringContaining(URL_OF_PHOTO.slice(-20)) },
    { role: "tool" },
    user([{ text: expect.stringContaining("came from outside") }, {}, { image_url: { url: URL_OF_PHOTO } }]),
  ]);
});

test("a history that is sent again has its images", async () => {
  const asked = {
    role: "assistant",
    tool_calls: [{ id: "1", type: "function", function: { name: "photo", arguments: '{"size":9}' } }],
  };
  const { messages } = (await lab.agent.request("POST", "/tool-calls", { body: asked })).body;
  lab.model.script("A grey square.");
  await chat([user("Show me"), asked, ...messages]);
  expect(imagesSent()).toBe(1);
});

test.each([400, 404, 500])("a model that answers %i to an image is told of it instead", async (status) => {
  lab.model.script(
    { calls: [photo()] },
    { error: { status, message: "No." } },
    { calls: [GET_ORDER] },
    "Done.",
  );
  expect((await chat()).choices[0].message.content).toBe("Done.");
  expect([1, 2, 3].map(imagesSent)).toEqual([1, 0, 0]);
  expect(sent()).toContain("an image that cannot be shown");
});

test("only the latest images are sent, and none that is too large", async () => {
  const calls = Array.from({ length: MAX_IMAGES + 1 }, (_, at) => photo(at + 1));
  lab.model.script({ calls: [...calls, photo(MAX_IMAGE_BYTES + 1)] }, "Many.");
  await chat([user("Show me all")]);
  expect([imagesSent(), sent().match(/cannot be shown/g).length]).toEqual([MAX_IMAGES, 2]);
});

test("the Responses API gets them too", async () => {
  await lab.server.connect("model", { ...lab.model.settings, api: "responses" });
  lab.model.script({ calls: [photo()] }, "A grey square.");
  await chat();
  expect(lab.model.requests[1].input.slice(-2)).toMatchObject([
    { type: "function_call_output" },
    user([{ type: "input_text" }, {}, { type: "input_image", image_url: URL_OF_PHOTO }]),
  ]);
});

test("the playground sends them too, in later turns as well, and its inspector holds only their address", async () => {
  const send = (body) =>
    lab.server.admin("POST", "/playground/messages", { body: { agent: "lab", ...body } });
  lab.model.script({ calls: [photo()] }, "A grey square.", "Yes.");
  const { id } = (await send({ message: "Show me" })).body;
  await send({ id, message: "Sure?" });
  expect([imagesSent(1), imagesSent(2)]).toEqual([1, 1]);
  const { body } = await lab.server.admin("GET", `/playground/conversations/${id}/inspection?turn=0`);
  expect(JSON.stringify(body)).toContain("artifact://");
  expect(JSON.stringify(body)).not.toContain("base64");
});
