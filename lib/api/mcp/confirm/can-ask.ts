import { isJsonObject } from "@/lib/platform/json";

/** Whether a client's capabilities include forms. An `elicitation` that names no mode means forms. */
export function canAsk(capabilities: unknown): boolean {
  const elicitation = isJsonObject(capabilities) ? capabilities.elicitation : undefined;
  return isJsonObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
}

export function canOpenLinks(capabilities: unknown): boolean {
  const elicitation = isJsonObject(capabilities) ? capabilities.elicitation : undefined;
  return isJsonObject(elicitation) && elicitation.url !== undefined;
}
