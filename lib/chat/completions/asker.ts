import type { Caller } from "@/lib/access/caller";
import type { ChatRequest } from "./chat-request";

/**
 * `speaker` is the end user whom the request's own fields name. It tells callers apart, and owns no call, since
 * the routes that confirm and read calls know only `X-User-Id`.
 */
export type Asker = Caller & { speaker?: string };

export function askerOf(caller: Caller, { user, safety_identifier }: ChatRequest): Asker {
  const names = [user, safety_identifier].map((name) => (name === "" ? null : (name ?? null)));
  return names.some((name) => name !== null) ? { ...caller, speaker: JSON.stringify(names) } : caller;
}

/** Whether anything but its words tells this caller from the agent's other users. */
export function isNamed({ userId, conversationId, speaker }: Asker): boolean {
  return Boolean(userId ?? conversationId ?? speaker);
}
