import type { Dispatcher } from "undici";
import { z } from "zod";
import { buildRequest } from "@/lib/connectors/http/build-request";
import { exchange, type HttpAnswer } from "@/lib/connectors/http/exchange";
import { retryAfterMs } from "@/lib/connectors/http/retry-after";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import { basicCredentials, type ClientCredentials } from "./settings";

export type ClientAuth = NonNullable<ClientCredentials["client_auth"]>;
export type Grant = { token: string; lifeSeconds: number | undefined; clientAuth: ClientAuth };

type Route = { name: string; dispatcher: Dispatcher; signal: AbortSignal; scrub: Scrub; resource?: string };

const grantSchema = z.object({
  access_token: z.string().regex(/^[!-~]{1,16000}$/),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
});

const CHECK_CLIENT = "Check the connection's client ID and client secret.";
const ALLOW_GRANT = "Allow the client credentials grant for this client at the provider.";
const CHECK_URL = "Check that the connection's token URL is the provider's token endpoint.";

const ADVICE = new Map([
  ["invalid_client", CHECK_CLIENT],
  ["invalid_scope", "Check the connection's scopes against those that the client may ask for."],
  ["invalid_target", "Check the connection's audience."],
  ["unauthorized_client", ALLOW_GRANT],
  ["unsupported_grant_type", ALLOW_GRANT],
]);

function labelOf(name: string): string {
  return `The token endpoint of "${name}"`;
}

function post(auth: ClientCredentials, clientAuth: ClientAuth, route: Route): Promise<HttpAnswer> {
  const { client_id, client_secret, scopes, audience = null } = auth;
  const url = new URL(auth.token_url);
  const label = labelOf(route.name);
  const headers = {
    accept: "application/json",
    "content-type": "application/x-www-form-urlencoded",
    authorization: clientAuth === "basic" ? `Basic ${basicCredentials(auth)}` : null,
  };
  const body = {
    grant_type: "client_credentials",
    scope: scopes?.join(" ") || null,
    audience,
    resource: route.resource ?? null,
    ...(clientAuth === "body" && { client_id, client_secret }),
  };
  const checkRedirect = (next: URL): void => {
    if (next.origin === url.origin) return;
    throw new Failure("upstream", `${label} redirected to another host, where the secret may not go.`);
  };
  return exchange(buildRequest({ method: "POST", headers, body }, url), {
    ...route,
    label,
    checkRedirect,
  }).catch(({ kind, message, detail, transient }: Failure) => {
    throw new Failure(kind, `${message} ${CHECK_URL}`, { detail, transient, unchanged: true });
  });
}

function errorCode({ body }: HttpAnswer): string {
  return isJsonObject(body) && typeof body.error === "string" ? body.error : "";
}

/** Only OAuth's two error fields are quoted: the rest of the body may hold a token that we do not know. */
function refusal(answer: HttpAnswer, { name, scrub }: Route): Failure {
  const { status, body } = answer;
  const code = errorCode(answer);
  const description =
    isJsonObject(body) && typeof body.error_description === "string" && body.error_description;
  const said = shorten(scrub([code, description].filter(Boolean).join(": ")), 300);
  const transient = status >= 500 || status === 429 || status === 408;
  const byStatus = [400, 401, 403].includes(status) ? CHECK_CLIENT : CHECK_URL;
  const advice = transient ? "Try again in a moment." : (ADVICE.get(code) ?? byStatus);
  const what = `${labelOf(name)} answered ${status} with no usable access token${said && ` (${said})`}.`;
  return new Failure("upstream", `${what} ${advice}`, {
    transient,
    retryAfterMs: retryAfterMs(answer.headers, Date.now()),
    unchanged: true,
  });
}

/** Asks for a token, presenting the client in each of `ways` until the endpoint recognises it. */
export async function requestToken(
  auth: ClientCredentials,
  ways: ClientAuth[],
  route: Route,
): Promise<Grant> {
  const [clientAuth = "basic", ...others] = ways;
  const answer = await post(auth, clientAuth, route);
  const grant = grantSchema.safeParse(answer.body);
  if (answer.status < 300 && grant.success) {
    return { token: grant.data.access_token, lifeSeconds: grant.data.expires_in, clientAuth };
  }
  // Some providers refuse a resource that they do not know, or the parameter itself.
  const mayBeResource = ["invalid_target", "invalid_resource", "invalid_request", "access_denied"].includes(
    errorCode(answer),
  );
  if (route.resource && mayBeResource) return requestToken(auth, ways, { ...route, resource: undefined });
  // A complaint about the scopes or the audience shows that the client was recognised.
  const isKnown = ["invalid_scope", "invalid_target"].includes(errorCode(answer));
  const mayBeTheWay = [400, 401, 403, 422].includes(answer.status) && !isKnown;
  if (mayBeTheWay && others.length > 0) return requestToken(auth, others, route);
  throw refusal(answer, route);
}
