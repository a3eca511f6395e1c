import type { Caller } from "@/lib/access/caller";
import { keepSealed, type Place, readSealed } from "@/lib/calls/sealed-values";
import type { ChatMessage } from "@/lib/chat/events";
import { calledNames } from "@/lib/chat/history";
import { HOUR_MS } from "@/lib/platform/time-range";
import type { RuntimeServices } from "@/lib/runtime/services";
import { conversationKey, type HiddenTurn } from "./hidden-turns";

const KEPT_MS = HOUR_MS;

function placeOf(caller: Caller, seen: ChatMessage[]): Place {
  return { scope: "unfinished chat", key: conversationKey(caller, seen) };
}

function hasWrites({ catalogue }: RuntimeServices, { messages }: HiddenTurn): boolean {
  return calledNames(messages).some((name) => {
    const definition = catalogue.find(name)?.stable?.definition;
    return definition && catalogue.bindingOf(definition).effect !== "read";
  });
}

/** Keeps a failed request's work if it called a write, which the model would otherwise ask for again. */
export async function keepUnfinishedTurn(
  services: RuntimeServices,
  caller: Caller,
  seen: ChatMessage[],
  turn: HiddenTurn,
): Promise<void> {
  if (turn.waiting.length > 0 || hasWrites(services, turn))
    await keepSealed(services, placeOf(caller, seen), turn, KEPT_MS);
}

/** What an earlier request with these same messages had done when it failed. Only one request gets it. */
export async function takeUnfinishedTurn(
  services: RuntimeServices,
  caller: Caller,
  seen: ChatMessage[],
): Promise<HiddenTurn | undefined> {
  const where = placeOf(caller, seen);
  const turn = await readSealed<HiddenTurn>(services, where);
  return turn && (await services.db.sealedValue.deleteMany({ where })).count > 0 ? turn : undefined;
}
