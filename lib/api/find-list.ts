import { Refusal } from "@/lib/platform/refusal";
import type { List } from "./export-list";

/** The list at this path, and the values that the path gives for its parameters. */
export function findList(lists: List[], segments: string[]): { list: List; params: Record<string, string> } {
  for (const list of lists) {
    const parts = list.path.split("/").slice(1);
    const isParam = (part: string): boolean => part.startsWith("{");
    if (parts.length !== segments.length || parts.some((part, at) => !isParam(part) && part !== segments[at]))
      continue;
    const params = parts.flatMap((part, at) => (isParam(part) ? [[part.slice(1, -1), segments[at]]] : []));
    return { list, params: Object.fromEntries(params) };
  }
  throw new Refusal(404, "export.no_such_list");
}
