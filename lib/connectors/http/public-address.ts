import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Failure } from "@/lib/platform/failure";
import { hostAllowed } from "@/lib/skills/hosts";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

function privateAddress(host: string): Failure {
  return new Failure("denied", "http.private_address", { host });
}

/** Checks what can be told from the URL alone. `publicLookup` checks what a name resolves to. */
export function checkFreeUrl(url: URL, allowedHosts: string[]): void {
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new Failure("denied", "http.bad_scheme");
  }
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  if (!hostAllowed(host, allowedHosts)) {
    throw new Failure("denied", "http.host_not_allowed", { host });
  }
  if (ipaddr.isValid(host) && !isPublicAddress(host)) throw privateAddress(host);
}

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
export function lookupOnly(isAllowed: (address: string) => boolean): LookupFunction {
  return (host, options, callback) => {
    lookup(host, { ...options, all: true }, (error, addresses) => {
      const first = addresses?.[0];
      if (error || !first) callback(error, "");
      else if (!addresses.every(({ address }) => isAllowed(address))) callback(privateAddress(host), "");
      else if (options.all) callback(null, addresses);
      else callback(null, first.address, first.family);
    });
  };
}

export const publicLookup: LookupFunction = lookupOnly(isPublicAddress);
