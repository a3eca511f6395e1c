import { expect, test } from "vitest";
import { chatLab } from "@/test/chat-lab";

const lab = chatLab();

// A skill is published only if its tests pass.
test("code's requests get a test's responses in the order that they were made", async () => {
  const main = `export const run = (_input, ctx) => Promise.all([ctx.llm({ template: "ask.md" }), ctx.llm({ prompt: "b" })]);`;
  const published = lab.server.publish({
    name: "ask_twice",
    capabilities: { connections: ["model"] },
    files: { "ask.md": "{{ 1 + 1 }}", "main.ts": main },
    tests: [{ name: "in order", responses: { run: ["a", "b"] }, expect: { output: ["a", "b"] } }],
  });
  await expect(published).resolves.toBeDefined();
});

test("an extract step that a test stands in for needs no file", async () => {
  const published = lab.server.publish({
    name: "read_upload",
    input_schema: { type: "object", properties: { file: { type: "string" } } },
    steps: [{ id: "read", action: "extract", params: { artifact: "{{ input.file }}" } }],
    tests: [{ name: "with none", responses: { read: "text" }, expect: { output: "text" } }],
  });
  await expect(published).resolves.toBeDefined();
});
