import type { List } from "@/lib/api/export-list";

// The console exports the API's lists. Importing the routes would bundle the whole server into it once more.
const LISTS = Symbol.for("skillyard.lists");

const holder = globalThis as { [LISTS]?: List[] };

export function shareLists(lists: List[]): void {
  holder[LISTS] = lists;
}

export function currentLists(): List[] {
  return holder[LISTS] ?? [];
}
