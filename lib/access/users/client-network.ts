import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";

const WITH_PORT = /^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/;

/**
 * What sign-in attempts are counted under, from `X-Forwarded-For`. The last entry is the one that the nearest
 * proxy wrote. One IPv6 client holds a whole /64, so that counts as one address.
 */
export function clientNetwork(forwardedFor: string | null): string {
  const last = forwardedFor?.split(",").at(-1)?.trim().replace(WITH_PORT, "$1$2") ?? "";
  if (!ipaddr.isValid(last)) return "unknown";
  const address = ipaddr.process(last);
  if (address.kind() === "ipv4") return address.toString();
  return `${address.toNormalizedString().split(":").slice(0, 4).join(":")}::/64`;
}

/** Without a trusted proxy the header is the client's own word, so the socket's address counts. */
export function networkOf({ headers, socket }: IncomingMessage, trustProxy: boolean): string {
  const forwarded = trustProxy ? (headers["x-forwarded-for"] as string | undefined) : undefined;
  return clientNetwork(forwarded ?? socket.remoteAddress ?? null);
}
