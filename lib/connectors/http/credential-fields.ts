import { mapValues } from "es-toolkit";
import { PRESETS } from "@/lib/connectors/auth/presets";
import type { FormField, Values } from "@/lib/connectors/kind";

const byBasic = (values: Values): boolean => values["auth.type"] === "basic";
const byOauth = (values: Values): boolean => values["auth.type"] === "oauth_client_credentials";
const byUser = (values: Values): boolean => values["auth.type"] === "oauth_user";
const byUserKey = (values: Values): boolean => values["auth.type"] === "user_key";

const DISCOVERED = "Left empty, it is the preset's, or what an MCP server names.";

const PERSONAL_FIELDS: FormField[] = [
  {
    key: "auth.preset",
    label: "Provider",
    control: "select",
    options: {
      "": "Another, or the one that an MCP server names",
      ...mapValues(PRESETS, ({ label }) => label),
    },
    when: byUser,
  },
  {
    key: "auth.tenant",
    label: "Tenant",
    control: "text",
    optional: true,
    placeholder: "common",
    when: (values) => byUser(values) && values["auth.preset"] === "microsoft",
  },
  {
    key: "auth.authorization_url",
    label: "Authorization URL",
    control: "text",
    optional: true,
    hint: DISCOVERED,
    when: byUser,
  },
  {
    key: "auth.token_url",
    label: "Token URL",
    control: "text",
    optional: true,
    hint: DISCOVERED,
    when: byUser,
  },
  {
    key: "auth.revocation_url",
    label: "Revocation URL",
    control: "text",
    optional: true,
    when: byUser,
  },
  { key: "auth.client_id", label: "Client ID", control: "text", optional: true, half: true, when: byUser },
  {
    key: "auth.client_secret",
    label: "Client secret",
    control: "secret",
    optional: true,
    half: true,
    when: byUser,
  },
  {
    key: "auth.header",
    label: "Header for the key",
    control: "text",
    optional: true,
    placeholder: "Authorization",
    half: true,
    when: byUserKey,
  },
  {
    key: "auth.prefix",
    label: "Word before the key",
    control: "text",
    optional: true,
    hint: "By default Bearer, in Authorization.",
    half: true,
    when: byUserKey,
  },
];

const LOGIN_FIELDS: FormField[] = [
  {
    key: "auth.type",
    label: "Login",
    control: "select",
    options: {
      "": "None, or a key in a header",
      basic: "User name and password (basic auth)",
      oauth_client_credentials: "OAuth client credentials",
      oauth_user: "Each user signs in (OAuth)",
      user_key: "Each user stores a personal key",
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
  ...PERSONAL_FIELDS,
  {
    key: "auth.scopes",
    label: "Scopes",
    control: "words",
    optional: true,
    hint: "Separated by spaces.",
    when: (values) => byOauth(values) || byUser(values),
  },
  { key: "auth.audience", label: "Audience", control: "text", optional: true, half: true, when: byOauth },
  {
    key: "auth.client_auth",
    label: "Send the secret in",
    control: "select",
    options: { "": "Whichever works", basic: "The Basic header", body: "The body" },
    half: true,
    when: (values) => byOauth(values) || byUser(values),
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
