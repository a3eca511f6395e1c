import { randomUUID } from "node:crypto";
import { isInitializeRequest } from "@modelcontextprotocol/server";
import { isJsonObject } from "@/lib/platform/json";
import { canAsk } from "./can-ask";

const HEADER = "mcp-session-id";
const PREFIX = "asks-";

/**
 * On revision 2025-11-25 a client states its capabilities only once. The session id, which it sends back each
 * time, carries the one that matters. No session is kept, and the id grants nothing.
 */
export function markAskingSession(message: unknown, response: Response): void {
  if (!isJsonObject(message) || message.method !== "initialize" || !isInitializeRequest(message)) return;
  if (response.ok && canAsk(message.params.capabilities)) response.headers.set(HEADER, PREFIX + randomUUID());
}

export function isAskingSession(request: Request | undefined): boolean {
  return request?.headers.get(HEADER)?.startsWith(PREFIX) ?? false;
}
