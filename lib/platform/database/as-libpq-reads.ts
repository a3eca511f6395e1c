/** pg takes `require` and `verify-ca` for `verify-full` unless it is told, so an address that works in psql would fail. */
export function asLibpqReads(url: string): string {
  const query = new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
  const mode = query.get("sslmode");
  const differs = mode === "require" || (mode === "verify-ca" && query.has("sslrootcert"));
  return differs && !query.has("uselibpqcompat") ? url.replace("?", "?uselibpqcompat=true&") : url;
}
