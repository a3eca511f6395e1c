import { z } from "zod";
import { rule, say } from "@/lib/platform/message";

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

const tokenUrlSchema = z
  .string()
  .trim()
  .max(2_000)
  .refine((text) => /^https?:\/\//i.test(text) && URL.canParse(text), {
    ...rule("login.bad_token_url"),
    abort: true,
  })
  .refine((text) => {
    const { username, password, hash, searchParams } = new URL(text);
    return !(username || password || hash || searchParams.has("client_secret"));
  }, rule("login.secret_in_url"));

const clientCredentialsSchema = z.strictObject({
  type: z.literal("oauth_client_credentials"),
  token_url: tokenUrlSchema,
  client_id: credential.trim().min(1, rule("login.no_client_id")),
  client_secret: credential.trim().min(1, rule("login.no_client_secret")),
  scopes: z
    .array(z.string().regex(/^[!#-[\]-~]{1,500}$/, rule("login.bad_scope")))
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

export const authSchema = z.discriminatedUnion(
  "type",
  [basicSchema, clientCredentialsSchema],
  rule("login.bad_type"),
);

export type Auth = z.output<typeof authSchema>;
export type ClientCredentials = z.output<typeof clientCredentialsSchema>;

/** For `superRefine`: of two logins, one would silently be dropped. */
export function refuseSecondLogin(
  { auth, headers }: { auth?: Auth; headers: Record<string, string> },
  context: z.RefinementCtx,
): void {
  const header = Object.keys(headers).find((name) => name.toLowerCase() === "authorization");
  if (!auth || !header) return;
  const said = say("login.header_too");
  context.addIssue({ code: "custom", path: ["headers", header], message: said.message, said });
}

/** What follows "Basic " in the header. OAuth encodes both parts first (RFC 6749, section 2.3.1). */
export function basicCredentials(auth: Auth): string {
  const parts =
    auth.type === "basic"
      ? [auth.username, auth.password]
      : [auth.client_id, auth.client_secret].map(encodeURIComponent);
  return Buffer.from(parts.join(":")).toString("base64");
}

/** For a kind's `mapHidden`: `settings`, with `change` applied to the secret of its login. */
export function mapHiddenAuth<Settings extends { auth?: Auth }>(
  settings: Settings,
  change: (value: string, path: string) => string,
): Settings {
  const { auth } = settings;
  if (!auth) return settings;
  const [field, value] = secretOf(auth);
  return { ...settings, auth: { ...auth, [field]: change(value, `auth.${field}`) } };
}

/** For a kind's `secrets`. Tokens come later, so only the authoriser's `scrub` knows them. */
export function authSecrets(auth: Auth | undefined): string[] {
  if (!auth) return [];
  const encoded = basicCredentials(auth);
  const forms = [secretOf(auth)[1], encoded, encoded.replace(/=+$/, "")];
  return forms.filter((form) => form.length >= MIN_SCRUBBED_LENGTH);
}

function secretOf(auth: Auth): [field: string, value: string] {
  if (auth.type !== "basic") return ["client_secret", auth.client_secret];
  // Some services take an API key as the user name, with no password.
  return auth.password === "" ? ["username", auth.username] : ["password", auth.password];
}
