import ipaddr from "ipaddr.js";
import { Agent } from "undici";
import type { HttpRequest } from "@/lib/connectors/http/build-request";
import { exchange, type HttpAnswer, NO_CLIENT_TIMEOUTS } from "@/lib/connectors/http/exchange";
import { isPublicAddress, lookupOnly } from "@/lib/connectors/http/public-address";
import { Failure } from "@/lib/platform/failure";

/**
 * Where a request about a login may go. `given`: an admin wrote the address. The others are for addresses that an MCP
 * server named: one on the internet names only public ones, and one on a private network may name its neighbours too.
 */
export type Reach = "given" | "public" | "neighbours" | "only_private";

const PRIVATE_RANGES = ["loopback", "private", "uniqueLocal", "carrierGradeNat"];
const isPrivateAddress = (address: string): boolean =>
  PRIVATE_RANGES.includes(ipaddr.process(address).range());

export const MAY_REACH: Record<Reach, (address: string) => boolean> = {
  given: () => true,
  public: isPublicAddress,
  neighbours: (address) => isPublicAddress(address) || isPrivateAddress(address),
  only_private: isPrivateAddress,
};

export type Way = { reach: Reach; label: string; signal: AbortSignal };

type Init = { method?: string; headers?: HeadersInit; body?: unknown };

/** The way to authorization servers, with the size limits of every other request. It follows no redirect. */
export class ProviderLines {
  readonly #dispatchers = new Map<Reach, Agent>();

  async send(address: string | URL, init: Init, { reach, label, signal }: Way): Promise<HttpAnswer> {
    const url = new URL(address);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    if (!/^https?:$/.test(url.protocol)) throw new Failure("denied", "http.bad_scheme");
    if (ipaddr.isValid(host) && !MAY_REACH[reach](host))
      throw new Failure("denied", "http.private_address", { host });
    const dispatcher =
      this.#dispatchers.get(reach) ??
      new Agent({ ...NO_CLIENT_TIMEOUTS, connect: { lookup: lookupOnly(MAY_REACH[reach]) } });
    this.#dispatchers.set(reach, dispatcher);
    const request: HttpRequest = {
      method: (init.method ?? "GET") as HttpRequest["method"],
      url,
      headers: { ...Object.fromEntries(new Headers(init.headers)), "user-agent": "Skillyard" },
      body: init.body ? String(init.body) : undefined,
    };
    return exchange(request, { dispatcher, signal, label, staysPut: true, checkRedirect: () => {} });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#dispatchers.values()].map((dispatcher) => dispatcher.close()));
  }
}
