import { z } from "zod";
import type { KnownConnection } from "./connections";
import { kindOf } from "./kinds";
import type { OpenBreaker } from "./open-breakers";

export const connectionSummarySchema = z.object({
  name: z.string(),
  type: z.string(),
  team: z.string(),
  shared_with: z.array(z.string()),
  address: z.string().describe("Where it points, with no secret. Empty when it is unreadable."),
  state: z
    .enum(["ready", "breaker_open", "unreadable"])
    .describe("`breaker_open`: on any replica. `unreadable`: it was saved under another SKILLYARD_SECRET."),
  source: z.enum(["stored", "environment"]),
  used_by: z.array(z.string()).describe("The published skills that use it."),
});

export type ConnectionSummary = z.output<typeof connectionSummarySchema>;

export function summarize(
  { name, type, team, sharedWith, source, open }: KnownConnection,
  users: Map<string, string[]>,
  breakers: OpenBreaker[],
): ConnectionSummary {
  const known = { name, type, team, shared_with: sharedWith, source, used_by: users.get(name) ?? [] };
  if (!open) return { ...known, address: "", state: "unreadable" };
  const address = kindOf(open.settings).address(open.settings);
  const isPaused = breakers.some(({ connection }) => connection === name);
  return { ...known, address, state: isPaused ? "breaker_open" : "ready" };
}
