import type { ConnectionType } from "@/lib/connectors/kinds";

/** `id` keeps a row's inputs in place when another row is removed. */
export type Pair = { id: number; name: string; value: string };
export type FieldValue = string | boolean | Pair[];
export type Values = Record<string, FieldValue>;

export type FormField = {
  /** The setting that it fills. `auth.type` is `type` inside `auth`. */
  key: string;
  label: string;
  control: "text" | "number" | "secret" | "switch" | "select" | "pairs" | "words" | "sql";
  initial?: FieldValue;
  placeholder?: string;
  hint?: string;
  optional?: boolean;
  options?: Record<string, string>;
  /** What one of its pairs is called. */
  item?: string;
  /** It shares its line with the next. */
  half?: boolean;
  when?: (values: Values) => boolean;
};

const bySmtp = ({ transport }: Values): boolean => transport === "smtp";
const byBasic = (values: Values): boolean => values["auth.type"] === "basic";
const byOauth = (values: Values): boolean => values["auth.type"] === "oauth_client_credentials";

const LOGIN_FIELDS: FormField[] = [
  {
    key: "auth.type",
    label: "Login",
    control: "select",
    options: {
      "": "None, or a key in a header",
      basic: "User name and password (basic auth)",
      oauth_client_credentials: "OAuth client credentials",
    },
  },
  { key: "auth.username", label: "User name", control: "text", half: true, when: byBasic },
  {
    key: "auth.password",
    label: "Password",
    control: "secret",
    optional: true,
    hint: "With none, the user name is the key, and is hidden.",
    half: true,
    when: byBasic,
  },
  {
    key: "auth.token_url",
    label: "Token URL",
    control: "text",
    placeholder: "https://login.example.com/oauth/token",
    hint: "Skillyard gets a token here, and renews it before it expires.",
    when: byOauth,
  },
  { key: "auth.client_id", label: "Client ID", control: "text", half: true, when: byOauth },
  { key: "auth.client_secret", label: "Client secret", control: "secret", half: true, when: byOauth },
  {
    key: "auth.scopes",
    label: "Scopes",
    control: "words",
    optional: true,
    hint: "Separated by spaces.",
    when: byOauth,
  },
  { key: "auth.audience", label: "Audience", control: "text", optional: true, half: true, when: byOauth },
  {
    key: "auth.client_auth",
    label: "Send the secret in",
    control: "select",
    options: { "": "Whichever works", basic: "The Basic header", body: "The body" },
    half: true,
    when: byOauth,
  },
];

const CREDENTIAL_FIELDS: FormField[] = [
  ...LOGIN_FIELDS,
  {
    key: "headers",
    label: "Headers",
    control: "pairs",
    item: "header",
    placeholder: "Authorization",
    hint: "Sent with every request. Values are encrypted, and never shown again.",
  },
  {
    key: "query",
    label: "Query parameters",
    control: "pairs",
    item: "parameter",
    placeholder: "api_key",
    hint: "For a service that takes its key in the address.",
  },
];

export const FORM_FIELDS: Record<ConnectionType, FormField[]> = {
  http: [
    {
      key: "base_url",
      label: "Base URL",
      control: "text",
      placeholder: "https://api.example.com/v1",
      hint: "Skills reach only what is below this address.",
    },
    ...CREDENTIAL_FIELDS,
  ],
  mcp: [
    {
      key: "url",
      label: "Server URL",
      control: "text",
      placeholder: "https://tools.example.com/mcp",
      hint: "Its Streamable HTTP endpoint.",
    },
    ...CREDENTIAL_FIELDS,
  ],
  sql: [
    {
      key: "embedded",
      label: "Embedded database",
      control: "switch",
      hint: "A small Postgres in the data folder, for trials. It needs no server.",
    },
    {
      key: "url",
      label: "Database URL",
      control: "text",
      placeholder: "postgres://user:password@host:5432/database",
      hint: "Use a role with no more rights than its skills need. The password is never shown again. Another host is reached by verified TLS, unless you add ?sslmode=disable.",
      when: ({ embedded }) => !embedded,
    },
    {
      key: "seed",
      label: "Seed",
      control: "sql",
      optional: true,
      hint: "Runs once, at the first use. A later change does not touch the data.",
      when: ({ embedded }) => embedded === true,
    },
    {
      key: "row_limit",
      label: "Row limit",
      control: "number",
      initial: "1000",
      hint: "A longer result is cut here, and says so.",
    },
    {
      key: "read_only",
      label: "Read-only",
      control: "switch",
      initial: true,
      hint: "Refuses every statement that writes.",
    },
  ],
  email: [
    {
      key: "transport",
      label: "Delivery",
      control: "select",
      initial: "smtp",
      options: { smtp: "Send by SMTP", outbox: "Keep in the outbox, and send nothing" },
    },
    { key: "from", label: "From", control: "text", placeholder: "Support <bot@example.com>" },
    { key: "host", label: "Host", control: "text", placeholder: "smtp.example.com", when: bySmtp },
    {
      key: "security",
      label: "Security",
      control: "select",
      options: {
        "": "TLS on port 465, else STARTTLS",
        starttls: "STARTTLS (port 587)",
        tls: "TLS (port 465)",
        none: "None (port 25)",
      },
      half: true,
      when: bySmtp,
    },
    { key: "port", label: "Port", control: "number", optional: true, half: true, when: bySmtp },
    { key: "user", label: "User", control: "text", optional: true, half: true, when: bySmtp },
    { key: "password", label: "Password", control: "secret", optional: true, half: true, when: bySmtp },
  ],
  files: [
    {
      key: "root",
      label: "Folder",
      control: "text",
      placeholder: "/srv/documents",
      hint: "A relative path starts at the data folder. Skills cannot leave it, even through a link.",
    },
    {
      key: "read_only",
      label: "Read-only",
      control: "switch",
      initial: true,
      hint: "Skills can list and read, but not write or move.",
    },
  ],
  model: [
    { key: "base_url", label: "Base URL", control: "text", initial: "https://api.openai.com/v1" },
    {
      key: "api_key",
      label: "API key",
      control: "secret",
      optional: true,
      hint: "Encrypted, and never shown again.",
    },
    { key: "model", label: "Model", control: "text", hint: "Its name, as the provider spells it." },
    {
      key: "api",
      label: "API",
      control: "select",
      initial: "chat",
      options: { chat: "Chat Completions", responses: "Responses" },
      half: true,
    },
    {
      key: "json_mode",
      label: "Ask for JSON with",
      control: "select",
      initial: "json_schema",
      options: { json_schema: "A JSON Schema", json_object: "JSON mode", prompt: "The prompt alone" },
      half: true,
    },
    {
      key: "temperature",
      label: "Temperature",
      control: "number",
      optional: true,
      hint: "0 to 2. Some models refuse any.",
      half: true,
    },
    {
      key: "timeout_ms",
      label: "Time limit (ms)",
      control: "number",
      initial: "120000",
      hint: "A skill's own limit holds too.",
      half: true,
    },
  ],
};

export function shownFields(type: ConnectionType, values: Values): FormField[] {
  return FORM_FIELDS[type].filter(({ when }) => when?.(values) ?? true);
}
