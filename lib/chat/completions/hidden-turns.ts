import { hash } from "node:crypto";
import { type Caller, ownerKey } from "@/lib/access/caller";
import { keepSealed, readSealed } from "@/lib/calls/sealed-values";
import type { ChatMessage, LoopState } from "@/lib/chat/events";
import { textOf } from "@/lib/chat/history";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";

const SCOPE = "chat";
const KEPT_MS = DAY_MS;
const RECENT_ANSWERS = 200;

/** The messages behind one answer, which its caller never saw: skill calls, their results and the model's reasoning. */
export type HiddenTurn = Pick<LoopState, "conversation_id" | "messages" | "waiting">;

/** For each message, a key that stands for the caller and the conversation up to it, as any client would resend it. */
function keysOf(caller: Caller, messages: ChatMessage[]): string[] {
  let key = JSON.stringify([ownerKey(caller), caller.roles, caller.conversationId]);
  return messages.map((message) => {
    const { role, content, tool_calls } = message;
    const calls = tool_calls?.map(({ id }) => id) ?? [];
    const said = role !== "assistant" ? content : calls.length > 0 ? calls : textOf(message).trim();
    // With an id to tell conversations apart, the system prompt may change between requests.
    if (caller.conversationId && (role === "system" || role === "developer")) return key;
    key = hash("sha256", JSON.stringify([key, role, said]), "base64url");
    return key;
  });
}

export function conversationKey(caller: Caller, seen: ChatMessage[]): string {
  return keysOf(caller, seen).at(-1) as string;
}

/** As `keepHiddenTurn`, unless another conversation that reads the same has the place. Says whether it was kept. */
export async function keepIfDistinct(
  platform: Platform,
  caller: Caller,
  seen: ChatMessage[],
  turn: HiddenTurn,
): Promise<boolean> {
  const place = { scope: SCOPE, key: conversationKey(caller, seen) };
  const expiresAt = new Date(platform.now().getTime() + KEPT_MS);
  const data = { ...place, sealed: platform.vault.seal(turn), expiresAt };
  if ((await platform.db.sealedValue.createMany({ data, skipDuplicates: true })).count > 0) return true;
  const holder = await readSealed<HiddenTurn>(platform, place);
  if (holder && holder.conversation_id !== turn.conversation_id) return false;
  await keepSealed(platform, place, turn, KEPT_MS);
  return true;
}

/** `seen` is the conversation as the caller has it, ending with the answer. */
export function keepHiddenTurn(
  platform: Platform,
  caller: Caller,
  seen: ChatMessage[],
  turn: HiddenTurn,
): Promise<void> {
  return keepSealed(platform, { scope: SCOPE, key: conversationKey(caller, seen) }, turn, KEPT_MS);
}

/** The caller's messages, with each answer that was kept replaced by all that led to it. */
export async function restoreHiddenTurns(
  { db, vault, now }: Platform,
  caller: Caller,
  seen: ChatMessage[],
): Promise<Omit<HiddenTurn, "conversation_id"> & { conversation_id?: string }> {
  const keys = keysOf(caller, seen).map((key, at) => (seen[at]?.role === "assistant" ? key : ""));
  const wanted = keys.filter(Boolean).slice(-RECENT_ANSWERS);
  const where = { scope: SCOPE, key: { in: wanted }, expiresAt: { gt: now() } };
  const rows = wanted.length > 0 ? await db.sealedValue.findMany({ where }) : [];
  const kept = new Map(rows.map(({ key, sealed }) => [key, vault.open<HiddenTurn>(sealed)]));
  const turns = keys.map((key) => kept.get(key));
  const messages = seen.flatMap((message, at) => {
    const hidden = turns[at]?.messages;
    if (!hidden) return message;
    // Sent back with no reply after it, "this is waiting" asks the model to go on from the results.
    const wentOn = (seen[at + 1]?.role ?? "assistant") === "assistant";
    const last = hidden.at(-1);
    return wentOn && last?.role === "assistant" && !last.tool_calls ? hidden.slice(0, -1) : hidden;
  });
  return {
    conversation_id: turns.findLast(Boolean)?.conversation_id,
    messages,
    waiting: turns.flatMap((turn) => turn?.waiting ?? []),
  };
}
