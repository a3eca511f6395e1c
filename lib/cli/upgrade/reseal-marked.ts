import { bareOutlineOf } from "@/lib/calls/privacy/outline";
import type { Json } from "@/lib/platform/json";
import { keyedHash } from "@/lib/platform/keyed-hash";
import { type Conversation, callsOf } from "@/lib/playground/conversation";
import { titleOf } from "@/lib/playground/conversation-view";
import type { MemoryRow } from "@/lib/runtime/memory";
import { withCodes } from "./add-codes";
import type { UpgradeServices } from "./private-reach";

// Memory and conversations were encrypted already. They listed the values to mask, where they now say that they are private.

export async function resealMemory({ db, vault, fingerprintKey }: UpgradeServices): Promise<void> {
  for (const place of await db.sealedValue.findMany({ select: { scope: true, key: true } })) {
    const row = await db.sealedValue.findUnique({ where: { scope_key: place } });
    const earlier = row && vault.open<{ value: Json; sensitive?: unknown }>(row.sealed);
    if (!row || !Array.isArray(earlier?.sensitive)) continue;
    const memory: MemoryRow = { key: row.key, value: earlier.value, isPrivate: earlier.sensitive.length > 0 };
    const data = { key: keyedHash(fingerprintKey, row.key), sealed: vault.seal(memory) };
    await db.sealedValue.updateMany({ where: place, data });
  }
}

export async function resealConversations({ db, vault }: UpgradeServices): Promise<void> {
  for (const where of await db.playgroundConversation.findMany({ select: { id: true } })) {
    const row = await db.playgroundConversation.findUnique({ where });
    const earlier = row && vault.open<Conversation & { masks?: Record<string, unknown[]> }>(row.sealed);
    if (!row || !earlier) continue;
    const { masks = {}, ...conversation } = earlier;
    const isPrivate = Object.values(masks).flat().length > 0;
    for (const call of conversation.panes.flatMap(({ turns }) => turns.flatMap(callsOf))) {
      withCodes(call);
      if (isPrivate) Object.assign(call, bareOutlineOf(call), { private: true });
    }
    const data = { sealed: vault.seal(conversation), sealedTitle: vault.seal(titleOf(conversation)) };
    await db.playgroundConversation.updateMany({ where: { ...where, sealed: row.sealed }, data });
  }
}
