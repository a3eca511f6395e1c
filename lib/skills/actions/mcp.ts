import { z } from "zod";
import { jsonObject } from "@/lib/skills/document";
import { defineAction, has, lacks } from "./define-action";

export const mcpAction = defineAction({
  name: "mcp",
  label: "MCP server",
  position: 7,
  icon: "server",
  summary:
    "Gives a tool's structured content, else its text, parsed if it is JSON. It also reads a resource, or gets a prompt.",
  connection: "mcp",
  params: {
    tool: {
      schema: z.string().min(1).optional(),
      label: "Tool",
      kind: "line",
      hint: "Its name on the server. It counts as a write, unless the step's effect says Reads.",
      shown: ({ params }) => params.resource === undefined && params.prompt === undefined,
    },
    resource: {
      schema: z.string().min(1).optional(),
      label: "Resource",
      kind: "line",
      hint: "Its address on the server.",
      shown: has("resource"),
    },
    fits: {
      schema: z.string().optional(),
      label: "Only if it fits",
      kind: "line",
      hint: "A URI template that the resource's address must fit.",
      shown: has("fits"),
    },
    prompt: {
      schema: z.string().min(1).optional(),
      label: "Prompt",
      kind: "line",
      hint: "Its name on the server.",
      shown: has("prompt"),
    },
    arguments: {
      schema: jsonObject.nullish(),
      label: "Arguments",
      kind: "value",
      optional: true,
      hint: "An object, or {{ input }} to pass on the skill's own.",
      shown: lacks("resource"),
    },
    business_errors: {
      schema: z.boolean().optional(),
      label: "Fail if the result says success: false",
      kind: "flag",
      shown: has("business_errors"),
    },
  },
  choices: [["tool", "resource", "prompt"]],
  // Nothing in a tool's request tells, and the server's own word is only a hint.
  effect: ({ tool, resource, prompt }) => (tool === undefined && (resource ?? prompt) ? "read" : "write"),
  takesMilderEffect: true,
  run: (host, params) => host.send(params),
  code: { snippet: '({ connection: "#{name}", tool: "#{tool}", arguments: { #{} } })' },
});
