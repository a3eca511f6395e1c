import { hash, randomUUID } from "node:crypto";
import { ownerKey } from "@/lib/access/caller";
import { keepSealed } from "@/lib/calls/sealed-values";
import type { ChatMessage, LoopState } from "@/lib/chat/events";
import { textOf } from "@/lib/chat/history";
import { takeClaim } from "@/lib/platform/once";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import { type Asker, isNamed } from "./asker";
import { blankReferenceIn, type Marked } from "./tell-apart";

const SCOPE = "chat";
const REASONING_SCOPE = "chat-reasoning";
const KEPT_MS = DAY_MS;
const RECENT_ANSWERS = 200;

/** The messages behind one answer, which its caller never saw: skill calls, their results and the model's reasoning. */
export type HiddenTurn = Pick<LoopState, "conversation_id" | "messages" | "waiting"> &
  Pick<Marked, "aliases">;

export type History = Pick<HiddenTurn, "messages" | "waiting"> & { conversation_id?: string };

/** For each message, a key that stands for the caller and the conversation up to it, as any client would resend it. */
function keysOf(caller: Asker, messages: ChatMessage[]): string[] {
  const { roles, conversationId, speaker } = caller;
  let key = JSON.stringify([ownerKey(caller), roles, conversationId, ...(speaker ? [speaker] : [])]);
  return messages.map((message) => {
    const { role, content, tool_calls } = message;
    const calls = tool_calls?.map(({ id }) => id) ?? [];
    const text = role === "assistant" ? textOf(message) : "";
    const said =
      role !== "assistant" ? content : calls.length > 0 ? calls : text.trim() + blankReferenceIn(text);
    // With an id to tell conversations apart, the system prompt may change between requests.
    if (caller.conversationId && (role === "system" || role === "developer")) return key;
    key = hash("sha256", JSON.stringify([key, role, said]), "base64url");
    return key;
  });
}

export function conversationKey(caller: Asker, seen: ChatMessage[]): string {
  return keysOf(caller, seen).at(-1) as string;
}

/** False if another conversation that reads the same has a turn kept. Otherwise no other can have one from now on. */
export async function claimWords(
  platform: Platform,
  caller: Asker,
  seen: ChatMessage[],
  conversationId: string,
): Promise<boolean> {
  if (caller.conversationId) return true;
  const claim = {
    key: `${SCOPE} ${conversationKey(caller, seen)}`,
    fingerprint: conversationId,
    keptMs: KEPT_MS,
  };
  const holder = await takeClaim(platform, randomUUID(), claim);
  return (
    !holder || (holder.fingerprint === conversationId && !(await takeClaim(platform, holder.workId, claim)))
  );
}

/** `seen` is the conversation as the caller has it, ending with the answer. */
export function keepHiddenTurn(
  platform: Platform,
  caller: Asker,
  seen: ChatMessage[],
  turn: HiddenTurn,
): Promise<void> {
  return keepSealed(platform, { scope: SCOPE, key: conversationKey(caller, seen) }, turn, KEPT_MS);
}

/**
 * DeepSeek wants each earlier answer's reasoning back, and most clients drop it. It may quote a user's results, so
 * it is kept only for one who is named.
 */
export async function keepReasoning(platform: Platform, caller: Asker, seen: ChatMessage[]): Promise<void> {
  const reasoning = seen.at(-1)?.reasoning_content;
  if (!reasoning || !isNamed(caller)) return;
  await keepSealed(
    platform,
    { scope: REASONING_SCOPE, key: conversationKey(caller, seen) },
    reasoning,
    KEPT_MS,
  );
}

/** The caller's messages, with each answer that was kept replaced by all that led to it. */
export async function restoreHiddenTurns(
  { db, vault, now }: Platform,
  caller: Asker,
  seen: ChatMessage[],
): Promise<History> {
  const keys = keysOf(caller, seen).map((key, at) => (seen[at]?.role === "assistant" ? key : ""));
  const wanted = keys.filter(Boolean).slice(-RECENT_ANSWERS);
  const where = { scope: { in: [SCOPE, REASONING_SCOPE] }, key: { in: wanted }, expiresAt: { gt: now() } };
  const rows = wanted.length > 0 ? await db.sealedValue.findMany({ where }) : [];
  const opened = <Value>(scope: string): Map<string, Value | undefined> =>
    new Map(
      rows.filter((row) => row.scope === scope).map(({ key, sealed }) => [key, vault.open<Value>(sealed)]),
    );
  const [kept, reasonings] = [opened<HiddenTurn>(SCOPE), opened<string>(REASONING_SCOPE)];
  const turns = keys.map((key) => kept.get(key));
  const aliases = new Map(turns.flatMap((turn) => Object.entries(turn?.aliases ?? {})));
  const messages = seen.flatMap((message, at) => {
    const tool_call_id = aliases.get(message.tool_call_id ?? "");
    if (tool_call_id) return { ...message, tool_call_id };
    const hidden = turns[at]?.messages;
    const reasoning_content = message.reasoning_content || reasonings.get(keys[at] ?? "");
    if (!hidden) return reasoning_content ? { ...message, reasoning_content } : message;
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
