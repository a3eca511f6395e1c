import { writeJson } from "@/lib/platform/exact-json";
import type { Json } from "@/lib/platform/json";

/** `String(value)`, which would throw for an object that has a field named `toString`. */
export function textOf(value: Json | undefined): string {
  return typeof value === "object" ? writeJson(value) : String(value);
}
