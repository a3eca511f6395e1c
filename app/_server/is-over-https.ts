/** The proxy says so, or the request is for a public address that is https. */
export function isOverHttps(sent: Headers, publicUrl: string | undefined): boolean {
  const [host] = (sent.get("x-forwarded-host") ?? sent.get("host") ?? "").split(",");
  return (
    Boolean(sent.get("x-forwarded-proto")?.startsWith("https")) || publicUrl === `https://${host?.trim()}`
  );
}
