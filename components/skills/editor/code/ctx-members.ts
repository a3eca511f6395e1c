export type CtxMember = {
  name: string;
  /** How it is called. Data has none. */
  call?: string;
  summary: string;
  /** What completing it types, with each `#{…}` a stop for Tab. */
  snippet?: string;
};

export const CTX_MEMBERS: CtxMember[] = [
  { name: "input", summary: "The call's arguments, already checked." },
  { name: "steps", summary: "The outputs of the steps that have ended, by id." },
  { name: "user", summary: "{ id, roles } of the end user." },
  { name: "agent", summary: "{ name } of the calling agent." },
  { name: "conversation", summary: "{ id }, which is null outside a conversation." },
  { name: "dry_run", summary: "True when writes are shown and not made." },
  {
    name: "http",
    call: "({ connection, method, path, url, query, headers, body })",
    summary: "Gives { status, headers, body }. A 4xx or 5xx answer throws.",
    snippet: '({ connection: "#{name}", method: "GET", path: "#{/}" })',
  },
  {
    name: "sql",
    call: "({ connection, query, values })",
    summary: "Gives { rows, row_count }. Pass values as $1, $2 and so on.",
    snippet: '({ connection: "#{name}", query: "#{SELECT 1}", values: [#{}] })',
  },
  {
    name: "email",
    call: "({ connection, to, subject, text, html, attachments })",
    summary: "Sends a message, and gives { id }.",
    snippet: '({ connection: "#{name}", to: #{to}, subject: #{subject}, text: #{text} })',
  },
  {
    name: "files",
    call: "({ connection, op, path, content, to })",
    summary: "Lists, reads, writes or moves files in the connection's root.",
    snippet: '({ connection: "#{name}", op: "#{read}", path: #{path} })',
  },
  {
    name: "extract",
    call: "({ artifact, html })",
    summary: "The text of an uploaded file, or a page as Markdown.",
    snippet: "({ artifact: #{id} })",
  },
  {
    name: "llm",
    call: "({ prompt, template, schema })",
    summary: "A model's answer: text, or an object that fits the schema.",
    snippet: "({ prompt: #{prompt} })",
  },
  {
    name: "mcp",
    call: "({ connection, tool, arguments, effect })",
    summary: "An MCP tool's result. It writes, unless effect is read.",
    snippet: '({ connection: "#{name}", tool: "#{tool}", arguments: { #{} } })',
  },
  {
    name: "skill",
    call: "(name, input)",
    summary: "Another skill's output.",
    snippet: '("#{name}", { #{} })',
  },
  { name: "template", call: "(pathOrText, values)", summary: "Fills in the {{ … }} of a text or a file." },
  {
    name: "artifact",
    call: "({ name, content, media_type })",
    summary: "Stores a file, and gives { id, name, size }.",
  },
  { name: "remember", call: "(key, value)", summary: "Keeps a value for this conversation." },
  { name: "recall", call: "(key)", summary: "What any skill remembered under the key, or null." },
  {
    name: "evaluate",
    call: "(source, input)",
    summary: "Runs an untrusted script apart, and gives { value, logs }.",
  },
  { name: "readFile", call: "(path)", summary: "The text of one of the skill's files. Needs no await." },
  { name: "assert", call: "(that, message)", summary: "Fails the call unless that holds. Needs no await." },
  {
    name: "fail",
    call: "(message)",
    summary: "Fails the call with a message for the model. Needs no await.",
  },
  { name: "log", call: "(...values)", summary: "Adds a line to the trace. Needs no await." },
];
