import { isJsonObject, type Json } from "@/lib/platform/json";

/**
 * How long an answer's `Retry-After` asks to wait. A date is read by the service's own clock, if it shows that.
 * Model providers also say it in milliseconds.
 */
export function retryAfterMs(headers: Json | undefined, now: number): number | undefined {
  if (!isJsonObject(headers)) return undefined;
  const exact = Number(headers["retry-after-ms"]);
  if (exact > 0 && Number.isFinite(exact)) return exact;
  const [asked = ""] = [headers["retry-after"] ?? []].flat().map(String);
  const ms = /^\s*\d+(\.\d+)?\s*$/.test(asked)
    ? Number(asked) * 1_000
    : Date.parse(asked) - (Date.parse(String(headers.date)) || now);
  return ms > 0 && Number.isFinite(ms) ? ms : undefined;
}
