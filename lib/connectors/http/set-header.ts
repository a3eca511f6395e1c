function cookiesIn(header: string): string[] {
  return header
    .split(";")
    .map((cookie) => cookie.trim())
    .filter(Boolean);
}

function nameOf(cookie: string): string {
  return cookie.replace(/\s*=.*/s, "");
}

/** Replaces a header. Cookies share one header, so there it replaces only those of the same names. */
export function setHeader(headers: Record<string, string>, name: string, value: string): void {
  const key = name.toLowerCase();
  if (key !== "cookie" || headers.cookie === undefined) {
    headers[key] = value;
    return;
  }
  const added = cookiesIn(value);
  const names = new Set(added.map(nameOf));
  const kept = cookiesIn(headers.cookie).filter((cookie) => !names.has(nameOf(cookie)));
  headers.cookie = [...added, ...kept].join("; ");
}
