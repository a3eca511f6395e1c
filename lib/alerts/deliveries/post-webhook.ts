import { STATUS_CODES } from "node:http";
import { Webhook } from "standardwebhooks";
import { Client } from "undici";
import { type DestinationRow, openWebhook } from "@/lib/alerts/destinations/destination";
import { secretsInUse } from "@/lib/alerts/destinations/signing-secrets";
import { webhookBody } from "@/lib/alerts/messages/webhook-body";
import type { Message } from "@/lib/alerts/messages/write-message";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { codeOf } from "@/lib/platform/startup-error";
import type { Outcome } from "./retry-schedule";

const UNREADABLE = inWords("delivery.unreadable");

function signedHeaders(id: string, body: string, secrets: string[]): Record<string, string> {
  // The receiver holds this against its own clock, so it is the real time even where ours is shifted.
  const sentAt = new Date();
  return {
    "content-type": "application/json",
    "user-agent": "Skillyard",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, sentAt, body)).join(" "),
  };
}

function outcomeOf(status: number, retryAfter: string): Outcome {
  const answered = inWords("delivery.answered", { status, phrase: STATUS_CODES[status] ?? "" }).trim();
  if (status < 300) return { delivered: true, note: `${answered}.` };
  if (status < 400) {
    return { delivered: false, note: inWords("delivery.redirected", { answered }) };
  }
  const waitMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return { delivered: false, note: `${answered}.`, isFinal: status === 410, waitMs: waitMs || 0 };
}

/** An answer's body and an error's message may repeat the URL, so only the status or the code is kept. */
export async function postWebhook(
  platform: Platform,
  destination: DestinationRow,
  message: Message,
  signal: AbortSignal,
): Promise<Outcome> {
  const { url, secrets } = openWebhook(platform, destination);
  if (!url || !secrets) return { delivered: false, note: UNREADABLE };
  const { origin, pathname, search } = new URL(url);
  const body = webhookBody(message);
  const headers = signedHeaders(message.id, body, secretsInUse(secrets, platform.now()));
  const client = new Client(origin);
  try {
    const answer = await client.request({ method: "POST", path: pathname + search, headers, body, signal });
    answer.body.on("error", () => undefined).destroy();
    return outcomeOf(answer.statusCode, String(answer.headers["retry-after"]));
  } catch (error) {
    signal.throwIfAborted();
    const code = codeOf(error);
    return {
      delivered: false,
      note: inWords("delivery.unreachable", { hasCode: Boolean(code), code }),
    };
  } finally {
    await client.destroy();
  }
}
