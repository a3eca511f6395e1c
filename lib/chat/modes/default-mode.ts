import type { ChatMode } from "@/lib/access/agents/chat-mode";

export const DEFAULT_MODE: ChatMode = "search";
