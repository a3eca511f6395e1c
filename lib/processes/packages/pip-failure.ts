import { Failure } from "@/lib/platform/failure";
import { shorten } from "@/lib/platform/shorten";
import { PACKAGE_LIMITS } from "./limits";

export type Fault = { fault: string; text: string };

const BROKEN_OFF =
  /HTTP error (5|429)|Max retries exceeded|Read timed out|ProtocolError|IncompleteRead|incomplete-download/;

export function diskFull(): Failure {
  return new Failure("limit", "packages.disk_full", { transient: true });
}

/** pip's own account, with no address: a mirror's may hold a token anywhere. */
function complaintIn(output: string, secrets: string[]): string {
  const from = output.includes("Traceback (most") ? -1 : output.search(/^error\b/im);
  const told = from < 0 ? (output.trim().split("\n").at(-1) ?? "") : output.slice(from);
  const bare = (told.split("To fix this")[0] ?? "").replace(/\w+:\/\/\S+|url: \S+/g, "…");
  const hidden = secrets.reduce((text, secret) => text.replaceAll(secret, "…"), bare);
  return shorten(hidden.replaceAll("ERROR: ", "").replace(/\s+/g, " ").trim(), 800);
}

/** Says in our words why pip failed, where its output lets that be told. */
export function pipFailure(
  { fault, text }: Fault,
  output: string,
  python: string,
  secrets: string[],
): Failure {
  const kind = "unmet_dependency";
  if (output.includes("No space left on device")) return diskFull();
  if (fault === "size") return new Failure("limit", "packages.too_large", PACKAGE_LIMITS);
  if (fault === "direct") return new Failure(kind, "packages.depends_on_address");
  if (fault === "incomplete") return new Failure(kind, "packages.lock_lacks", { wanted: text, python });
  if (fault === "index") return new Failure(kind, "packages.index_away", { why: text, transient: true });
  if (output.includes("DO NOT MATCH THE HASHES")) return new Failure(kind, "packages.other_hash");
  const wanted = /No matching distribution found for (\S+)/.exec(output)?.[1];
  if (wanted) return new Failure(kind, "packages.no_wheel", { wanted, python });
  if (BROKEN_OFF.test(output))
    return new Failure(kind, "packages.index_away", { why: "away", transient: true });
  return new Failure(kind, "packages.pip_failed", { text: complaintIn(output, secrets) });
}
