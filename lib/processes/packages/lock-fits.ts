import { isDeepStrictEqual } from "node:util";
import { keyOf } from "@/lib/processes/key-of";
import type { Declarations } from "./declarations";
import { PACKAGE_LIMITS } from "./limits";
import { readLock } from "./lock-format";

export function originsOf({ requirements, constraints }: Declarations): string[] {
  return Object.entries({ for: requirements, within: constraints }).flatMap(([word, listed]) =>
    listed.map(
      ({ text, hashes }) =>
        `${word}: ${text}${hashes.length > 0 ? ` (hashes ${keyOf(hashes.toSorted())})` : ""}`,
    ),
  );
}

/** Whether a lock was made from these very requirements, and has a package for each. */
export function lockFits(text: string | undefined, needs: Declarations): text is string {
  const lock = readLock(text ?? "");
  if ("badLine" in lock || lock.pins.length > PACKAGE_LIMITS.packages) return false;
  return (
    isDeepStrictEqual(lock.origins, originsOf(needs)) &&
    needs.requirements.every(({ name, text, hashes }) => {
      const pin = lock.pins.find((each) => each.name === name);
      if (text.includes(";")) return true;
      return pin && (hashes.length === 0 || pin.hashes.every((hash) => hashes.includes(hash)));
    })
  );
}
