/** Far more than any real host has, even with every letter percent-encoded. */
export const MAX_HOST_LENGTH = 3_000;

const AUTHORITY = /^[^!-~]*(?:(?:https?|wss?|ftp|file):|(?=[/\\]{2}))[/\\]*([^/\\?#]*)/i;

/** Encoding a host in another script takes quadratic time, and no timer can stop it. */
export function hasOverlongHost(text: string): boolean {
  if (text.length <= MAX_HOST_LENGTH) return false;
  const authority = AUTHORITY.exec(text.replace(/[\t\n\r]/g, ""))?.[1] ?? "";
  return authority.length - authority.lastIndexOf("@") - 1 > MAX_HOST_LENGTH;
}

/** `URL.parse`, for text of any length. */
export function parseUrl(text: string, base?: string): URL | null {
  return hasOverlongHost(text) ? null : URL.parse(text, base);
}
