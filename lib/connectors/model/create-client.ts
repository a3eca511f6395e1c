import OpenAI, { type APIError, type ClientOptions } from "openai";
import { Agent, fetch, type RequestInit } from "undici";
import { MAX_RESPONSE_BYTES } from "@/lib/connectors/http/answer-meter";
import { NO_CLIENT_TIMEOUTS } from "@/lib/connectors/http/exchange";
import { markNumbers } from "@/lib/connectors/http/mark-numbers";
import type { ModelSettings } from "./settings";

export type ModelClient = { openai: OpenAI; close: () => Promise<void> };

/** Some servers send a tool call's arguments as an object, where OpenAI sends text. */
const PARSED_ARGUMENTS = /"arguments"\s*:\s*\{/;

/** The package reads only `{ error }`. Gemini puts that in a list, and others answer with the error alone. */
class CompatibleClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const said = Array.isArray(body) ? body[0] : body;
    return super.makeStatusError(status, { error: said?.error ?? said }, message, headers);
  }
}

/** A client that takes nothing from the environment. Its timeout ends with the headers, so give each request a signal. */
export function createModelClient(
  settings: ModelSettings,
  maxResponseSize: number = MAX_RESPONSE_BYTES,
): ModelClient {
  const dispatcher = new Agent({ ...NO_CLIENT_TIMEOUTS, maxResponseSize });
  // No option turns OPENAI_CUSTOM_HEADERS off, so the package's headers are replaced as a whole.
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    "user-agent": "Skillyard",
    ...(settings.api_key && { authorization: `Bearer ${settings.api_key}` }),
  };
  const send = async (url: string, init: RequestInit): Promise<Response> => {
    const answer = await fetch(url, { ...init, headers, dispatcher, redirect: "manual" });
    const marking = markNumbers(answer.headers.get("content-type"), PARSED_ARGUMENTS);
    const body = (answer.body as ReadableStream<Uint8Array> | null)?.pipeThrough(marking);
    return new Response(body, { status: answer.status, headers: [...answer.headers] });
  };
  const openai = new CompatibleClient({
    baseURL: settings.base_url,
    // It insists on a key, which a local server may not have.
    apiKey: settings.api_key || "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    logLevel: "off",
    // Retries belong to the step, where the trace and the circuit breaker see each one.
    maxRetries: 0,
    fetch: send as unknown as ClientOptions["fetch"],
  });
  return { openai, close: () => dispatcher.close() };
}
