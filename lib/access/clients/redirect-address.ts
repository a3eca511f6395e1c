const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function isLoopback(url: URL): boolean {
  return LOOPBACK.includes(url.hostname);
}

/** What is sent there is either encrypted or stays on the machine. */
export function isSecureAddress(address: string): boolean {
  const url = /^https?:\/\/[!-~]+$/.test(address) ? URL.parse(address) : null;
  if (!url || url.username || url.password || address.includes("#")) return false;
  return url.protocol === "https:" || isLoopback(url);
}

function withoutLoopbackPort(address: string): string {
  return address.replace(/^(http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])):\d+(?=[/?]|$)/, "$1");
}

/** Letter for letter, except that a program on the person's machine may listen on any port (RFC 8252). */
export function isRegistered(address: string, registered: string[]): boolean {
  return (
    isSecureAddress(address) && registered.map(withoutLoopbackPort).includes(withoutLoopbackPort(address))
  );
}

export type WayBack = { redirectUri: string; state?: string; issuer: string };

/** Where the browser takes an answer. `iss` lets a client that knows several servers tell whose it is (RFC 9207). */
export function answerAddress(
  { redirectUri, state, issuer }: WayBack,
  answer: Record<string, string>,
): string {
  const url = new URL(redirectUri);
  for (const [name, value] of Object.entries({ ...answer, state, iss: issuer }))
    if (value !== undefined) url.searchParams.set(name, value);
  return url.href;
}
