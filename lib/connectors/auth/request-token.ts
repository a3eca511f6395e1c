import type { Dispatcher } from "undici";
import { z } from "zod";
import { buildRequest } from "@/lib/connectors/http/build-request";
import { exchange, type HttpAnswer } from "@/lib/connectors/http/exchange";
import { retryAfterMs } from "@/lib/connectors/http/retry-after";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject } from "@/lib/platform/json";
import { type Code, inWords, say } from "@/lib/platform/message";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";
import { basicCredentials, type ClientCredentials } from "./settings";

export type ClientAuth = NonNullable<ClientCredentials["client_auth"]>;
export type Grant = { token: string; lifeSeconds: number | undefined; clientAuth: ClientAuth };

type Route = { name: string; dispatcher: Dispatcher; signal: AbortSignal; scrub: Scrub; resource?: string };

const grantSchema = z.object({
  access_token: z.string().regex(/^[!-~]{1,16000}$/),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
});

const ADVICE = new Map<string, Code>([
  ["invalid_client", "next.check_client"],
  ["invalid_scope", "next.check_scopes"],
  ["invalid_target", "next.check_audience"],
  ["unauthorized_client", "next.allow_grant"],
  ["unsupported_grant_type", "next.allow_grant"],
]);

function labelOf(name: string): string {
  return inWords("subject.token_endpoint", { name });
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
    throw new Failure("upstream", "token.redirected", { label });
  };
  return exchange(buildRequest({ method: "POST", headers, body }, url), {
    ...route,
    label,
    checkRedirect,
  }).catch(({ kind, message, detail, transient }: Failure) => {
    throw new Failure(kind, "token.unreachable", { message, detail, transient, unchanged: true });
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
  const byStatus = [400, 401, 403].includes(status) ? "next.check_client" : "next.check_token_url";
  const next = transient ? "next.try_again" : (ADVICE.get(code) ?? byStatus);
  return new Failure("upstream", "token.refused", {
    label: labelOf(name),
    status,
    hasSaid: Boolean(said),
    said,
    next: say(next),
    httpStatus: status,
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
