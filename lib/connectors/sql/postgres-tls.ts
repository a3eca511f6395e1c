import ipaddr from "ipaddr.js";
import { inWords } from "@/lib/platform/message";

const TLS_FAULT = /does not support SSL|certificate|altnames/i;

/** Whether the way to a Postgres host stays on this machine. With no host, or a path, it does. */
export function isLocalHost(host: string | undefined): boolean {
  const bare = (host ?? "").replace(/^\[|\]$/g, "").toLowerCase();
  if (bare === "" || bare === "localhost" || bare.startsWith("/")) return true;
  return ipaddr.isValid(bare) && ipaddr.process(bare).range() === "loopback";
}

/** The next move, if the error is that of a server with no TLS or with a certificate that cannot be trusted. */
export function tlsAdvice(message: string): string | undefined {
  if (!TLS_FAULT.test(message)) return undefined;
  return inWords("next.trust_tls");
}
