import { createHmac } from "node:crypto";

/** Keyed, since a plain hash of a short private text could be guessed back. */
export function keyedHash(key: Buffer, text: string): string {
  return createHmac("sha256", key).update(text).digest("base64url");
}
