import { z } from "zod";
import { type Message, rule, say } from "@/lib/platform/message";
import { HEADER_NAME, RESERVED_HEADER } from "@/lib/skills/steps/http-headers";
import { endpointsOf, PRESET_NAMES } from "./presets";

/** Removing a shorter value from every answer would damage real data. */
const MIN_SCRUBBED_LENGTH = 4;

const credential = z
  .string()
  .max(8_000)
  .refine((text) => !/\p{Cc}/u.test(text), rule("login.control_character"))
  .refine((text) => text.isWellFormed(), rule("login.broken_text"));

const basicSchema = z.strictObject({
  type: z.literal("basic"),
  username: credential
    .trim()
    .min(1, rule("login.no_user"))
    .regex(/^[^:]*$/, rule("login.colon")),
  password: credential.default("").describe("When it is empty, the user name is the key, and is hidden."),
});

export const SCOPE = /^[!#-[\]-~]{1,500}$/;

const endpointSchema = (otherwise: "login.bad_token_url" | "login.bad_endpoint"): z.ZodString =>
  z
    .string()
    .trim()
    .max(2_000)
    .refine((text) => /^https?:\/\//i.test(text) && URL.canParse(text), {
      ...rule(otherwise),
      abort: true,
    })
    .refine((text) => {
      const { username, password, hash, searchParams } = new URL(text);
      return !(username || password || hash || searchParams.has("client_secret"));
    }, rule("login.secret_in_url"));

const clientCredentialsSchema = z.strictObject({
  type: z.literal("oauth_client_credentials"),
  token_url: endpointSchema("login.bad_token_url"),
  client_id: credential.trim().min(1, rule("login.no_client_id")),
  client_secret: credential.trim().min(1, rule("login.no_client_secret")),
  scopes: z
    .array(z.string().regex(SCOPE, rule("login.bad_scope")))
    .max(200)
    .optional(),
  audience: credential
    .trim()
    .min(1)
    .optional()
    .describe("The API that the token is for, if the provider asks."),
  client_auth: z
    .enum(["basic", "body"])
    .optional()
    .describe("Where the ID and secret go. Left out, the Basic header is tried first, and then the body."),
});

const userOauthSchema = z.strictObject({
  type: z.literal("oauth_user"),
  preset: z.enum(PRESET_NAMES).optional().describe("Fills in the provider's addresses and habits."),
  tenant: z
    .string()
    .trim()
    .regex(/^[a-z\d][a-z\d.-]{0,252}$/i, rule("login.bad_tenant"))
    .optional()
    .describe("For the preset `microsoft`. By default `common`."),
  authorization_url: endpointSchema("login.bad_endpoint")
    .optional()
    .describe("Left out for an MCP server, it is discovered, as is all the rest."),
  token_url: endpointSchema("login.bad_token_url").optional(),
  revocation_url: endpointSchema("login.bad_endpoint").optional().describe("Told when a login is revoked."),
  client_id: clientCredentialsSchema.shape.client_id.optional(),
  client_secret: clientCredentialsSchema.shape.client_secret.optional(),
  scopes: clientCredentialsSchema.shape.scopes,
  client_auth: clientCredentialsSchema.shape.client_auth,
});

const userKeySchema = z.strictObject({
  type: z.literal("user_key"),
  header: z
    .string()
    .trim()
    .regex(HEADER_NAME, rule("header.bad_name"))
    .refine((name) => !RESERVED_HEADER.test(name), rule("header.reserved"))
    .optional()
    .describe("Carries each user's own key. By default `Authorization`."),
  prefix: z
    .string()
    .trim()
    .regex(/^[!-~]{0,64}$/, rule("login.bad_prefix"))
    .optional()
    .describe("The word before the key. By default `Bearer` in `Authorization`, and none elsewhere."),
});

export const authSchema = z.discriminatedUnion(
  "type",
  [basicSchema, clientCredentialsSchema, userOauthSchema, userKeySchema],
  rule("login.bad_type"),
);

export type Auth = z.output<typeof authSchema>;
export type ClientCredentials = z.output<typeof clientCredentialsSchema>;
export type UserOauth = z.output<typeof userOauthSchema>;
export type PersonalAuth = UserOauth | z.output<typeof userKeySchema>;

export function isPersonalAuth(auth: Auth | undefined): auth is PersonalAuth {
  return auth?.type === "oauth_user" || auth?.type === "user_key";
}

/** For `superRefine`. Only an MCP server can say where its users sign in. */
export function requireProvider(
  { type, auth }: { type: string; auth?: Auth },
  context: z.RefinementCtx,
): void {
  if (auth?.type !== "oauth_user") return;
  const refuse = (field: string, said: Message): void =>
    context.addIssue({ code: "custom", path: ["auth", field], message: said.message, said });
  const { authorization_url, token_url } = endpointsOf(auth);
  const isGiven = Boolean(type !== "mcp" || authorization_url || token_url || auth.revocation_url);
  if (isGiven && !authorization_url) refuse("authorization_url", say("login.no_authorization_url"));
  if (isGiven && !token_url) refuse("token_url", say("login.no_token_url"));
  if ((isGiven || auth.client_secret) && !auth.client_id) refuse("client_id", say("login.no_client_id"));
  if (auth.tenant && auth.preset !== "microsoft") refuse("tenant", say("login.tenant_without_preset"));
}

/** For `superRefine`: of two logins, one would silently be dropped. */
export function refuseSecondLogin(
  { auth, headers }: { auth?: Auth; headers: Record<string, string> },
  context: z.RefinementCtx,
): void {
  const own = (auth?.type === "user_key" && auth.header?.toLowerCase()) || "authorization";
  const header = Object.keys(headers).find((name) => name.toLowerCase() === own);
  if (!auth || !header) return;
  const said = say("login.header_too");
  context.addIssue({ code: "custom", path: ["headers", header], message: said.message, said });
}

/** OAuth encodes both parts first (RFC 6749, section 2.3.1). */
export function basicClient(id: string, secret: string): string {
  return Buffer.from([id, secret].map(encodeURIComponent).join(":")).toString("base64");
}

/** What follows "Basic " in the header. */
export function basicCredentials(auth: Exclude<Auth, { type: "user_key" }>): string {
  if (auth.type !== "basic") return basicClient(auth.client_id ?? "", auth.client_secret ?? "");
  return Buffer.from(`${auth.username}:${auth.password}`).toString("base64");
}

/** For a kind's `mapHidden`: `settings`, with `change` applied to the secret of its login. */
export function mapHiddenAuth<Settings extends { auth?: Auth }>(
  settings: Settings,
  change: (value: string, path: string) => string,
): Settings {
  const { auth } = settings;
  const secret = auth && secretOf(auth);
  if (!secret) return settings;
  const [field, value] = secret;
  return { ...settings, auth: { ...auth, [field]: change(value, `auth.${field}`) } };
}

/** For a kind's `secrets`. Tokens come later, so only the authoriser's `scrub` knows them. */
export function authSecrets(auth: Auth | undefined): string[] {
  const secret = auth && secretOf(auth);
  if (!secret || auth.type === "user_key") return [];
  const encoded = basicCredentials(auth);
  const forms = [secret[1], encoded, encoded.replace(/=+$/, "")];
  return forms.filter((form) => form.length >= MIN_SCRUBBED_LENGTH);
}

function secretOf(auth: Auth): [field: string, value: string] | undefined {
  if (auth.type === "user_key") return undefined;
  if (auth.type !== "basic")
    return auth.client_secret === undefined ? undefined : ["client_secret", auth.client_secret];
  // Some services take an API key as the user name, with no password.
  return auth.password === "" ? ["username", auth.username] : ["password", auth.password];
}
