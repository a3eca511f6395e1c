import { isJsonObject, type Json } from "@/lib/platform/json";
import { matters, mayBeCredential } from "@/lib/skills/steps/http-headers";

/** The headers of an answer that go to the caller with its body. `named` is the step's `result_headers`. */
export function resultHeaders(headers: Json | undefined, named?: Json): Record<string, string> | undefined {
  if (!isJsonObject(headers)) return undefined;
  const asked = Array.isArray(named) ? named.map((name) => String(name).toLowerCase()) : [];
  let kept: Record<string, string> | undefined;
  for (const name in headers) {
    if ((matters(name) || asked.includes(name)) && !mayBeCredential(name))
      kept = { ...kept, [name]: [headers[name]].flat().join(", ") };
  }
  return kept;
}
