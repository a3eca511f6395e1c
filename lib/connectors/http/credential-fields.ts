import type { FormField, Values } from "@/lib/connectors/kind";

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

export const CREDENTIAL_FIELDS: FormField[] = [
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
