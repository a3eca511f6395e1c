/** Types for a skill's code: `import type { Context } from "skillyard"`. The module holds no values. */
declare module "skillyard" {
  export type Json = string | number | boolean | null | Json[] | JsonObject;
  export type JsonObject = { [key: string]: Json };

  export type ErrorKind =
    | "invalid_arguments"
    | "business"
    | "upstream"
    | "timeout"
    | "cancelled"
    | "denied"
    | "unmet_dependency"
    | "limit"
    | "not_found"
    | "internal";

  /** What a failed action rejects with. Thrown again, it fails the call with its original kind and message. */
  export interface ActionError extends Error {
    kind: ErrorKind;
    /** With `invalid_arguments`, what is wrong with each field. */
    fields?: { path: string; message: string }[];
  }

  /** Bytes that are not text, kept as an artifact. Pass it on as it is: as a body, a part, an attachment or to `extract`. */
  export type FileReference = { artifact: string; filename: string; media_type: string };

  export interface OnConnection {
    /** One of the skill's `capabilities.connections`. */
    connection?: string;
  }

  export interface HttpParams extends OnConnection {
    /** GET by default. */
    method?: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";
    /** Below the connection's address. Pass outside values through `encodeURIComponent`. */
    path?: string;
    /** A public address, on a host in `capabilities.network`. */
    url?: string;
    /** A list repeats its name, and null leaves the name out. */
    query?: Record<string, Json | undefined>;
    headers?: Record<string, string | undefined>;
    /** Text is sent as it is, a FileReference as its bytes, and anything else as JSON. */
    body?: unknown;
    /** How a list, an object or a file is written, by its place: `query.tags`, `headers.x-ids`, `body.photo` or `body`. */
    styles?: Record<
      string,
      "comma" | "space" | "tab" | "pipe" | "fields" | "deep" | "json" | "cookies" | "file"
    >;
    /** The places in a query or a form, such as `query.path`, where characters such as `/` and `:` are not escaped. */
    allow_reserved?: string[];
    /** The media type of a part of a multipart body, by its field. */
    part_types?: Record<string, string>;
    /** More response headers that go to the caller, if the function returns the body as it is. */
    result_headers?: string[];
    /** A 4xx other than 401, 407, 408 and 429, or a body with `success: false`, fails as `business`, with the service's message. */
    business_errors?: boolean;
    /** GET and HEAD read, and other methods write. Say `read` for a POST that only searches. DELETE needs the skill's `effect: destructive`. */
    effect?: "read" | "write" | "destructive";
  }

  export interface HttpOutput<Body = Json> {
    status: number;
    /** Names are in lower case. */
    headers: Record<string, string | string[]>;
    /** Parsed if it is JSON, else text, and a FileReference if it is not text. */
    body: Body;
    /** Where the answer came from, after redirects. Only for a request that used no connection. */
    url?: string;
  }

  export interface SqlParams extends OnConnection {
    /** One statement, with `$1`, `$2` and so on for values. Never build it from input. */
    query: string;
    values?: unknown[];
    /** Told from the first word by default. Say `write` for a WITH or a function that changes data. */
    effect?: "read" | "write" | "destructive";
  }

  export interface SqlOutput<Row = JsonObject> {
    /** Dates, times and `numeric` values are text. So is a `bigint` that is too large for a number. */
    rows: Row[];
    /** The rows returned, or those that a write changed. */
    row_count: number;
    /** True when there were more rows than the connection's limit. The rest were not fetched. */
    truncated: boolean;
  }

  /** An artifact by its id, or a text file made on the spot. */
  export type Attachment =
    | { artifact: string; filename?: string; media_type?: string }
    | { filename: string; content: string; content_type?: string };

  export interface EmailParams extends OnConnection {
    /** `ada@example.com` or `Ada <ada@example.com>`. Several go in a list, or between commas. */
    to: string | string[];
    cc?: string | string[];
    reply_to?: string | string[];
    subject: string;
    text?: string;
    html?: string;
    attachments?: Attachment[];
  }

  export interface EmailOutput {
    id: string;
    /** The addresses that the mail server refused, when it took the others. */
    rejected?: string[];
  }

  /** Paths are inside the connection's root. */
  export interface FilesParams {
    list: { path?: string; recursive?: boolean };
    read: { path: string };
    /** Makes the folders on the way. Fails if the file exists, unless `overwrite` is true. */
    write: { path: string; content: string | { artifact: string }; overwrite?: boolean };
    /** `to` is the whole new path. Fails if it is taken, unless `overwrite` is true. */
    move: { path: string; to: string; overwrite?: boolean };
  }

  export interface FileEntry {
    /** From the root, with forward slashes. */
    path: string;
    name: string;
    type: "file" | "folder";
    /** In bytes, and 0 for a folder. */
    size: number;
    modified_at: string;
  }

  export interface FilesOutput {
    list: { entries: FileEntry[]; truncated: boolean };
    read: { path: string; content: string | FileReference; size: number };
    write: { path: string; size: number; replaced: boolean };
    move: { path: string; to: string };
  }

  /** The id of an uploaded PDF, HTML or text file; or the HTML of a page, with its address for the links. */
  export type ExtractParams = { artifact: string | FileReference } | { html: string; url?: string };

  export interface LlmParams extends OnConnection {
    prompt?: string;
    /** The path of a prompt template, in place of `prompt`. */
    template?: string;
    /** More names for the template to read. */
    values?: object;
    system?: string;
    max_tokens?: number;
    /** A JSON Schema. With one, the answer is an object that fits it, and otherwise text. */
    schema?: JsonObject;
  }

  export interface McpParams extends OnConnection {
    /** The tool's name on the server. Give this, `resource` or `prompt`. */
    tool?: string;
    /** An address to read. */
    resource?: string;
    prompt?: string;
    arguments?: object;
    /** A tool writes unless this says `read`. */
    effect?: "read" | "write" | "destructive";
  }

  export type ArtifactParams = { name: string; media_type?: string } & (
    | { content: string }
    | { base64: string }
  );

  export interface Artifact {
    id: string;
    name: string;
    /** In bytes. */
    size: number;
  }

  export interface ScriptOutput {
    /** The value of the script's last expression, or of its top-level `return`. */
    value: Json;
    /** What it wrote to the console. */
    logs: string[];
  }

  /** The second argument of `run`, and of a function that a step names. */
  export interface Context<Input = JsonObject, Steps = JsonObject> {
    /** The call's arguments, checked against the input schema. */
    input: Input;
    /** The outputs of earlier steps, by id. */
    steps: Steps;
    user: { id: string | null; roles: string[] };
    agent: { name: string };
    conversation: { id: string | null };
    /** True when writes are shown and not made. */
    dry_run: boolean;

    /** Rejects on a 4xx or 5xx answer. */
    http<Body = Json>(params: HttpParams): Promise<HttpOutput<Body>>;
    sql<Row = JsonObject>(params: SqlParams): Promise<SqlOutput<Row>>;
    email(params: EmailParams): Promise<EmailOutput>;
    files<Op extends keyof FilesParams>(
      params: { op: Op } & FilesParams[Op] & OnConnection,
    ): Promise<FilesOutput[Op]>;
    /** The text of a PDF, or a page as Markdown. */
    extract(params: ExtractParams): Promise<string>;
    llm<Answer = JsonObject>(params: LlmParams & { schema: JsonObject }): Promise<Answer>;
    llm(params: LlmParams): Promise<string>;
    /** Gives the tool's structured content, else its text, parsed if it is JSON. Rejects on `isError`. */
    mcp<Output = Json>(params: McpParams): Promise<Output>;
    /** Calls one of `capabilities.skills`, and gives its output. */
    skill<Output = Json>(name: string, input?: object): Promise<Output>;
    skill<Output = Json>(call: { name: string; input?: object }): Promise<Output>;
    /** Fills in the `{{ … }}` of a text, of one of the skill's files, or of a file in `_shared/`. */
    template<Rendered = string>(pathOrText: string, values?: object): Promise<Rendered>;
    template<Rendered = Json>(params: { value: Json }, values?: object): Promise<Rendered>;
    /** Stores a file for this agent and user. */
    artifact(params: ArtifactParams): Promise<Artifact>;
    /** Keeps a value for this agent, user and conversation. Other skills can recall it. */
    remember(key: string, value: unknown): Promise<void>;
    /** Null when nothing was remembered under `key`. */
    recall<Value = Json>(key: string): Promise<Value | null>;
    /** Runs untrusted TypeScript or JavaScript in a sandbox of its own, with the global `input` and no `ctx`. */
    evaluate(source: string, input?: unknown): Promise<ScriptOutput>;
    /** The text of one of the skill's files, or of a file in `_shared/`. Throws if there is none. */
    readFile(path: string): string;
    /** Fails the call with a business error unless `that` is truthy. */
    assert(that: unknown, message: string): asserts that;
    assert(params: { that: unknown; message?: string }): void;
    /** Fails the call with a business error. The model reads the message, so say what to do next. */
    fail(message: string): never;
    /** Adds a line to the call's trace, as `console.log` does. */
    log(...values: unknown[]): void;
  }
}
