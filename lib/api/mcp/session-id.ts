import { randomUUID } from "node:crypto";
import { isInitializeRequest } from "@modelcontextprotocol/server";
import { isJsonObject } from "@/lib/platform/json";
import { canAsk, canOpenLinks } from "./confirm/can-ask";

export const SESSION_HEADER = "mcp-session-id";
const ASKS = "asks-";
const OPENS = "opens-";

/**
 * On revision 2025-11-25 a client sends its session id back each time. That tells its requests from those of another
 * client with the same key, and carries the capabilities that matter. No session is kept, and the id grants nothing.
 */
export function giveSessionId(message: unknown, response: Response): void {
  if (!isJsonObject(message) || message.method !== "initialize" || !isInitializeRequest(message)) return;
  const { capabilities } = message.params;
  const prefix = (canAsk(capabilities) ? ASKS : "") + (canOpenLinks(capabilities) ? OPENS : "");
  if (response.ok) response.headers.set(SESSION_HEADER, prefix + randomUUID());
}

export function isAskingSession(sessionId: string | undefined): boolean {
  return sessionId?.startsWith(ASKS) ?? false;
}

export function isOpeningSession(sessionId: string | undefined): boolean {
  return sessionId?.includes(OPENS) ?? false;
}
