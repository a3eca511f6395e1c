import { hash } from "node:crypto";

/** A short name for a folder, from all that decides its contents. */
export function keyOf(contents: unknown): string {
  return hash("sha256", JSON.stringify(contents), "hex").slice(0, 32);
}
