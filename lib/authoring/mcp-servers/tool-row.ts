import { z } from "zod";
import { anyJson, EFFECTS } from "@/lib/skills/document";

const path = z.array(z.string());

export const toolRowSchema = z.object({
  tool: z.string(),
  status: z
    .enum(["new", "changed", "unchanged", "removed", "unreadable"])
    .describe("A new tool has no skill yet. A changed one has news that no draft holds."),
  description: z.string().optional(),
  hint: z.enum(EFFECTS).optional().describe("What the server says that it does."),
  skill: z.string().optional().describe("Its skill."),
  import_as: z.string().optional().describe("For a new tool, the name that its skill would get."),
  effect: z.enum(EFFECTS).optional(),
  why: z.string().optional(),
  draft: z.string().optional().describe("The version that waits to be published."),
  changes: z
    .array(z.object({ path, before: anyJson.optional(), after: anyJson.optional() }))
    .default([])
    .describe("What the draft changes, or would change, from the stable version."),
  kept: z
    .array(z.object({ path, ours: anyJson.optional(), theirs: anyJson.optional() }))
    .default([])
    .describe("Where the server changed what an operator had edited. The edit stays."),
});

export type ToolRow = z.output<typeof toolRowSchema>;

export const toolListSchema = z.object({ tools: z.array(toolRowSchema) });
