import { keepInOutbox } from "@/lib/connectors/outbox/keep-in-outbox";
import type { JsonObject } from "@/lib/platform/json";
import type { Platform } from "@/lib/platform/platform";
import type { Email } from "./compose";
import type { EmailSettings } from "./settings";
import { sendBySmtp } from "./smtp";

/** An alert comes from no skill and no call. */
type Origin = { connection: string; skill: string; callId: string | null; signal: AbortSignal };

export async function sendEmail(
  platform: Platform,
  settings: EmailSettings,
  email: Email,
  { signal, ...origin }: Origin,
): Promise<JsonObject> {
  signal.throwIfAborted();
  return settings.transport === "smtp"
    ? sendBySmtp(settings, email, { name: origin.connection, signal })
    : keepInOutbox(platform, email, origin);
}
