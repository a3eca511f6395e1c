import { maxBy } from "es-toolkit";
import type { Turn } from "./scripted-model/turn";

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];

export const lastRequest = (body): string => body.messages.findLast(({ role }) => role === "user").content;

export const toolNames = (body): string[] => (body.tools ?? []).map((tool) => tool.function.name);

/** A scripted model's turn: it calls the tool whose description has most of the request's longer words, if any has one. */
export function chooseByWords(body): Turn {
  const request = lastRequest(body);
  const shared = ({ function: tool }) =>
    wordsOf(request).filter((word) => wordsOf(tool.description).includes(word)).length;
  const best = maxBy(body.tools ?? [], shared);
  if (!best || shared(best) === 0) return { text: "I cannot help with that." };
  const id = request.match(/\d+/)?.[0];
  return { calls: [{ name: best.function.name, arguments: id ? { order_id: Number(id) } : {} }] };
}
