import { namesGivenBy } from "@/lib/chat/history";
import { SEARCH_TOOLS } from "@/lib/runtime/built-ins/built-in-tools";
import { SEARCH_SKILL } from "@/lib/runtime/built-ins/search-tools";
import type { Mode } from "./mode";

export const SEARCH: Mode = {
  ranks: 0,
  fits: 0,
  builtIns: SEARCH_TOOLS,
  candidates: (_best, messages) =>
    namesGivenBy(SEARCH_SKILL.definition.name, messages).map((name) => ({
      name,
      as: "result",
      reason: "found",
    })),
  prompt: () =>
    "You have skills that are not listed here. When a request needs data or an action, find one with search_skill, then run it with execute_skill.",
};
