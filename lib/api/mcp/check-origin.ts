import type { IncomingHttpHeaders } from "node:http";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import type { Config } from "@/lib/platform/config";
import { Refusal } from "@/lib/platform/refusal";

const LOCAL_NAMES = localhostAllowedHostnames();

/** Turns away other sites' pages. `Host` never vouches for `Origin`, since DNS rebinding controls both. */
export function originCheck({
  host,
  port,
  publicUrl,
}: Pick<Config, "host" | "port" | "publicUrl">): (headers: IncomingHttpHeaders) => void {
  const own = [...LOCAL_NAMES.map((name) => `http://${name}:${port}`), ...(publicUrl ? [publicUrl] : [])].map(
    (address) => new URL(address),
  );
  const origins = new Set(own.map(({ origin }) => origin));
  const hostnames = new Set(own.map(({ hostname }) => hostname));
  // On a network, the machine goes by names that cannot be known here.
  const isLocal = LOCAL_NAMES.includes(host) || host === "::1";
  return (headers) => {
    if (headers.origin !== undefined && !origins.has(headers.origin)) {
      throw new Refusal(403, "origin.refused");
    }
    if (isLocal && !hostnames.has(URL.parse(`http://${headers.host}`)?.hostname ?? "")) {
      throw new Refusal(403, "origin.host_refused");
    }
  };
}
