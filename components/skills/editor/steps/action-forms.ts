import type { JsonObject } from "@/lib/platform/json";
import type { Operation } from "@/lib/skills/document";
import type { BuiltInAction } from "@/lib/skills/steps/actions";

type Control =
  | { kind: "line" | "text" | "condition"; placeholder?: string }
  | { kind: "flag" }
  | { kind: "choice"; options: string[] }
  | { kind: "list"; starters?: JsonObject }
  | { kind: "pairs" | "value" | "number" | "file" | "schema" | "skill" | "skill input" };

export type Param = Control & {
  key: string;
  label: string;
  hint?: string;
  optional?: boolean;
  /** A param that has a value is shown whatever this says. */
  shown?: (operation: Operation) => boolean;
};

type ActionForm = { label: string; starter: JsonObject; params: Param[] };

const lacks =
  (key: string) =>
  ({ params }: Operation): boolean =>
    params[key] === undefined;
const forOp =
  (...ops: string[]) =>
  ({ params }: Operation): boolean =>
    ops.includes(String(params.op));

export const ACTION_FORMS: Record<BuiltInAction, ActionForm> = {
  http: {
    label: "HTTP request",
    starter: { method: "GET" },
    params: [
      {
        key: "method",
        label: "Method",
        kind: "choice",
        options: ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"],
      },
      {
        key: "path",
        label: "Path",
        kind: "line",
        placeholder: "/orders/{{ input.id }}",
        shown: ({ connection }) => connection !== undefined,
      },
      {
        key: "url",
        label: "URL",
        kind: "line",
        placeholder: "https://api.example.com/orders",
        hint: "A public address, on a host that the skill's network capability allows.",
        shown: ({ connection }) => connection === undefined,
      },
      { key: "query", label: "Query", kind: "pairs" },
      { key: "headers", label: "Headers", kind: "pairs" },
      {
        key: "body",
        label: "Body",
        kind: "value",
        optional: true,
        hint: "Text is sent as it is, and anything else as JSON.",
        shown: ({ params }) => !/^(GET|HEAD)$/i.test(String(params.method ?? "GET")),
      },
      {
        key: "styles",
        label: "Styles",
        kind: "pairs",
        hint: "How a list, an object or a file is written, by its place: query.tags and comma, or body.photo and file.",
        shown: ({ params }) => "styles" in params,
      },
      {
        key: "part_types",
        label: "Part types",
        kind: "pairs",
        hint: "The media type of a part of a multipart body, by its field: report and text/csv.",
        shown: ({ params }) => "part_types" in params,
      },
      {
        key: "result_headers",
        label: "Response headers to pass on",
        kind: "list",
        hint: "They go to the caller with the body, as Link and Location always do.",
        shown: ({ params }) => "result_headers" in params,
      },
      {
        key: "business_errors",
        label: "Tell the model why a request was refused (4xx)",
        kind: "flag",
      },
    ],
  },
  sql: {
    label: "SQL query",
    starter: {},
    params: [
      {
        key: "query",
        label: "Query",
        kind: "text",
        placeholder: "SELECT * FROM orders WHERE id = {{ input.id }}",
        hint: "One statement. Each {{ … }} is sent as a parameter, never as SQL.",
      },
      { key: "values", label: "Values", kind: "list", hint: "For $1, $2 and so on, if the query has them." },
    ],
  },
  email: {
    label: "Email",
    starter: {},
    params: [
      { key: "to", label: "To", kind: "line", placeholder: "name@example.com" },
      { key: "cc", label: "Cc", kind: "line", optional: true },
      { key: "reply_to", label: "Reply to", kind: "line", optional: true },
      { key: "subject", label: "Subject", kind: "line" },
      { key: "text", label: "Text", kind: "text" },
      { key: "html", label: "HTML", kind: "text", optional: true, hint: "Inserted values are escaped." },
      {
        key: "attachments",
        label: "Attachments",
        kind: "list",
        starters: { artifact: { artifact: "" }, "text file": { filename: "", content: "" } },
      },
    ],
  },
  files: {
    label: "Files",
    starter: { op: "list" },
    params: [
      { key: "op", label: "Operation", kind: "choice", options: ["list", "read", "write", "move"] },
      { key: "path", label: "Path", kind: "line", hint: "Inside the connection's root." },
      { key: "to", label: "Move to", kind: "line", shown: forOp("move") },
      { key: "content", label: "Content", kind: "text", shown: forOp("write") },
      { key: "recursive", label: "Include subfolders", kind: "flag", shown: forOp("list") },
      {
        key: "overwrite",
        label: "Replace a file that is already there",
        kind: "flag",
        shown: forOp("write", "move"),
      },
    ],
  },
  extract: {
    label: "Extract text",
    starter: {},
    params: [
      {
        key: "artifact",
        label: "Artifact",
        kind: "line",
        hint: "The id of an uploaded PDF, HTML or text file.",
        shown: lacks("html"),
      },
      {
        key: "html",
        label: "HTML",
        kind: "text",
        hint: "A page to turn into Markdown, in place of an artifact.",
        shown: lacks("artifact"),
      },
      {
        key: "url",
        label: "Page address",
        kind: "line",
        optional: true,
        hint: "Completes relative links.",
        shown: ({ params }) => "html" in params,
      },
    ],
  },
  llm: {
    label: "Ask a model",
    starter: {},
    params: [
      { key: "prompt", label: "Prompt", kind: "text", shown: lacks("template") },
      {
        key: "template",
        label: "Prompt file",
        kind: "file",
        hint: "One of the skill's files, in place of a prompt.",
        shown: lacks("prompt"),
      },
      {
        key: "values",
        label: "Values",
        kind: "pairs",
        hint: "The prompt file reads these by name.",
        shown: ({ params }) => "template" in params,
      },
      { key: "system", label: "System message", kind: "text", optional: true },
      {
        key: "schema",
        label: "Answer",
        kind: "schema",
        hint: "With a schema, the answer is an object that fits it. With none, it is text.",
      },
      { key: "max_tokens", label: "Most tokens in the answer", kind: "number", optional: true },
    ],
  },
  mcp: {
    label: "MCP server",
    starter: {},
    params: [
      {
        key: "tool",
        label: "Tool",
        kind: "line",
        hint: "Its name on the server. It counts as a write, unless the step's effect says Reads.",
        shown: ({ params }) => params.resource === undefined && params.prompt === undefined,
      },
      {
        key: "resource",
        label: "Resource",
        kind: "line",
        hint: "Its address on the server.",
        shown: () => false,
      },
      { key: "fits", label: "Only if it fits", kind: "line", hint: "A URI template.", shown: () => false },
      { key: "prompt", label: "Prompt", kind: "line", hint: "Its name on the server.", shown: () => false },
      {
        key: "arguments",
        shown: lacks("resource"),
        label: "Arguments",
        kind: "value",
        optional: true,
        hint: "An object, or {{ input }} to pass on the skill's own.",
      },
      {
        key: "business_errors",
        label: "Fail if the result says success: false",
        kind: "flag",
        shown: ({ params }) => "business_errors" in params,
      },
    ],
  },
  skill: {
    label: "Another skill",
    starter: {},
    params: [
      {
        key: "name",
        label: "Skill",
        kind: "skill",
        hint: "Its stable version runs, and its effect and approval bind this skill.",
      },
      { key: "input", label: "Input", kind: "skill input" },
    ],
  },
  assert: {
    label: "Check",
    starter: {},
    params: [
      {
        key: "that",
        label: "Condition",
        kind: "condition",
        placeholder: "steps.lookup.row_count > 0",
        hint: "The call fails unless this holds.",
      },
      {
        key: "message",
        label: "Message",
        kind: "line",
        optional: true,
        hint: "The model reads it, so say what to do next.",
      },
    ],
  },
  template: {
    label: "Template",
    starter: { value: "" },
    params: [
      {
        key: "value",
        label: "Value",
        kind: "value",
        hint: "With its {{ … }} filled in, this is the step's output.",
      },
    ],
  },
};
