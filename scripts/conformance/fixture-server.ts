import { setTimeout as sleep } from "node:timers/promises";
import type { ContentBlock, GetPromptResult } from "@modelcontextprotocol/server";
import { startMcpServer, type TestMcpServer, type TestOffers, type TestTool } from "@/test/mcp-server";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";
const SILENCE = "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAAA==";

const IMAGE: ContentBlock = { type: "image", mimeType: "image/png", data: PIXEL };
const text = (words: string): ContentBlock => ({ type: "text", text: words });
const embedded = (uri: string): ContentBlock => ({
  type: "resource",
  resource: { uri, mimeType: "text/plain", text: "An embedded note." },
});

function answering(name: string, ...content: ContentBlock[]): TestTool {
  return {
    name,
    description: `Answers with ${content.map(({ type }) => type).join(", ")}.`,
    run: () => ({ content }),
  };
}

const TOOLS: TestTool[] = [
  answering("test_simple_text", text("A plain answer.")),
  answering("test_image_content", IMAGE),
  answering("test_audio_content", { type: "audio", mimeType: "audio/wav", data: SILENCE }),
  answering("test_embedded_resource", embedded("test://embedded-resource")),
  answering(
    "test_multiple_content_types",
    text("Three kinds:"),
    IMAGE,
    embedded("test://mixed-content-resource"),
  ),
  {
    name: "test_error_handling",
    description: "Fails.",
    run: () => ({ content: [text("It failed.")], isError: true }),
  },
  {
    name: "test_tool_with_progress",
    description: "Reports its progress.",
    run: async (_input, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      for (const progress of [0, 50, 100]) {
        if (progressToken !== undefined)
          await mcpReq.notify({
            method: "notifications/progress",
            params: { progressToken, progress, total: 100 },
          });
        await sleep(50);
      }
      return { content: [text("Done.")] };
    },
  },
  {
    name: "json_schema_2020_12_tool",
    description: "Has a schema of draft 2020-12.",
    inputSchema: {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "object",
      $defs: {
        address: { type: "object", properties: { street: { type: "string" }, city: { type: "string" } } },
      },
      properties: { name: { type: "string" }, address: { $ref: "#/$defs/address" } },
      additionalProperties: false,
    },
  },
];

const PROMPTS: Record<string, { takes: string[]; says: (input: Record<string, string>) => ContentBlock[] }> =
  {
    test_simple_prompt: { takes: [], says: () => [text("A plain prompt.")] },
    test_prompt_with_arguments: {
      takes: ["arg1", "arg2"],
      says: ({ arg1, arg2 }) => [text(`${arg1} and ${arg2}`)],
    },
    test_prompt_with_embedded_resource: {
      takes: ["resourceUri"],
      says: ({ resourceUri = "" }) => [embedded(resourceUri)],
    },
    test_prompt_with_image: { takes: [], says: () => [IMAGE, text("Describe it.")] },
  };

const OFFERS: TestOffers = {
  resources: ["static-text", "static-binary"].map((name) => ({
    uri: `test://${name}`,
    name,
    description: name,
  })),
  resourceTemplates: [{ uriTemplate: "test://template/{id}/data", name: "data" }],
  prompts: Object.entries(PROMPTS).map(([name, { takes }]) => ({
    name,
    description: name,
    arguments: takes.map((argument) => ({ name: argument, required: true })),
  })),
  read: (uri) => ({
    contents: [
      uri.endsWith("binary")
        ? { uri, mimeType: "image/png", blob: PIXEL }
        : { uri, mimeType: "text/plain", text: `This is ${uri}.` },
    ],
  }),
  get: (name, input): GetPromptResult => ({
    messages: (PROMPTS[name]?.says(input) ?? []).map((content) => ({ role: "user", content })),
  }),
  complete: ({ argument }) => [`${argument.value}ing`],
};

/** A server with the tools, resources and prompts that the suite's scenarios ask for by name. */
export function startFixtureServer(): Promise<TestMcpServer> {
  return startMcpServer(TOOLS, { offers: OFFERS });
}
