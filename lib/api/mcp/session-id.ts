import { randomUUID } from "node:crypto";
import { isInitializeRequest } from "@modelcontextprotocol/server";
import { isJsonObject } from "@/lib/platform/json";
import { canAsk } from "./confirm/can-ask";

export const SESSION_HEADER = "mcp-session-id";
const ASKS = "asks-";

/**
 * On revision 2025-11-25 a client sends its session id back each time. That tells its requests from those of another
 * client with the same key, and carries the one capability that matters. No session is kept, and the id grants nothing.
 */
export function giveSessionId(message: unknown, response: Response): void {
  if (!isJsonObject(message) || message.method !== "initialize" || !isInitializeRequest(message)) return;
  const prefix = canAsk(message.params.capabilities) ? ASKS : "";
  if (response.ok) response.headers.set(SESSION_HEADER, prefix + randomUUID());
}

export function isAskingSession(sessionId: string | undefined): boolean {
  return sessionId?.startsWith(ASKS) ?? false;
}
