import { clamp } from "es-toolkit";
import { Agent, request } from "undici";
import { z } from "zod";
import { DOCUMENT_MS, MAX_OAUTH_BYTES } from "@/lib/access/clients/limits";
import { checkFreeUrl, publicLookup } from "@/lib/connectors/http/public-address";
import { CodedError, type Message, say } from "@/lib/platform/message";
import { checkInput, invalidInput } from "@/lib/platform/refusal";
import { HOUR_MS, MINUTE_MS } from "@/lib/platform/time-range";
import { clientMetadataSchema } from "./client-metadata";
import { oauthError } from "./oauth-error";

const documentSchema = clientMetadataSchema.extend({
  client_id: z.string(),
  client_secret: z.unknown().optional(),
  token_endpoint_auth_method: z.string().nullish(),
  token_endpoint_auth_methods_supported: z.array(z.string()).nullish(),
});

type ClientDocument = { name: string; redirectUris: string[]; freshMs: number };

function freshFor(cacheControl: string): number {
  if (/no-store|no-cache/i.test(cacheControl)) return 0;
  const seconds = /max-age=(\d+)/i.exec(cacheControl)?.[1];
  return seconds ? clamp(Number(seconds) * 1000, HOUR_MS) : 5 * MINUTE_MS;
}

/** A stranger gives the address, so it has the rules of a free URL. No redirect is followed. */
async function download(url: URL): Promise<{ text: string; freshMs: number }> {
  checkFreeUrl(url, ["*"]);
  const dispatcher = new Agent({ connect: { lookup: publicLookup }, maxResponseSize: MAX_OAUTH_BYTES });
  try {
    const { statusCode, headers, body } = await request(url, {
      dispatcher,
      headers: { accept: "application/json", "user-agent": "Skillyard" },
      signal: AbortSignal.timeout(DOCUMENT_MS),
    });
    if (statusCode === 200)
      return { text: await body.text(), freshMs: freshFor(String(headers["cache-control"])) };
    await body.dump();
    throw new CodedError("oauth.document_status", { status: statusCode });
  } finally {
    await dispatcher.destroy();
  }
}

function whyUnread(error: unknown): Message {
  if (error instanceof SyntaxError) return say("oauth.document_not_json");
  if ((error as { code?: string }).code === "UND_ERR_RES_EXCEEDED_MAX_SIZE")
    return say("oauth.document_too_large", { max: MAX_OAUTH_BYTES });
  // One answer for a private name and an unknown one, so that a stranger learns nothing of the network.
  const isStatus = error instanceof CodedError && error.code === "oauth.document_status";
  return isStatus ? error : say("oauth.document_unreachable");
}

/** A client ID metadata document, whose address is the client's id. */
export async function readClientDocument(id: string): Promise<ClientDocument> {
  const url = URL.parse(id);
  const isPlain = url?.href === id && !url.username && !url.password && !id.includes("#");
  if (!isPlain || url.protocol !== "https:" || url.pathname === "/")
    throw oauthError("invalid_client", say("oauth.bad_client_address"));
  const unusable = (cause: Message): Error =>
    oauthError("invalid_client", say("oauth.bad_document", { host: url.host, cause }));
  const { json, freshMs } = await download(url)
    .then(({ text, freshMs }) => ({ json: JSON.parse(text) as unknown, freshMs }))
    .catch((error: unknown) => Promise.reject(unusable(whyUnread(error))));
  const checked = checkInput(documentSchema, json);
  if (!checked.ok) throw unusable(invalidInput(checked.problems));
  const document = checked.value;
  if (document.client_id !== id) throw unusable(say("oauth.document_of_other"));
  const methods = [
    document.token_endpoint_auth_method ?? "none",
    ...(document.token_endpoint_auth_methods_supported ?? []),
  ];
  if (document.client_secret || !methods.includes("none")) throw unusable(say("oauth.document_not_public"));
  return { name: document.client_name, redirectUris: document.redirect_uris, freshMs };
}
