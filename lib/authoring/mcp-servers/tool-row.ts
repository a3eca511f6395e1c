import { z } from "zod";
import { anyJson, EFFECTS, SKILL_KINDS } from "@/lib/skills/document";

const path = z.array(z.string());

export const toolRowSchema = z.object({
  tool: z.string().describe("Its name on the server, or for a resource or a template its address there."),
  kind: z.enum(SKILL_KINDS),
  address: z
    .string()
    .optional()
    .describe("Where agents find one that is no tool, or would once it is imported."),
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

export const toolListSchema = z.object({
  tools: z.array(toolRowSchema),
  resources: z.array(toolRowSchema).describe("With the templates."),
  prompts: z.array(toolRowSchema),
  unlisted: z
    .array(z.string())
    .describe("Why the server's resources, templates or prompts could not be listed."),
});

export type ToolList = z.output<typeof toolListSchema>;

export function toolList(rows: ToolRow[], unlisted: string[]): ToolList {
  const only = (...kinds: string[]): ToolRow[] => rows.filter(({ kind }) => kinds.includes(kind));
  return { tools: only("tool"), resources: only("resource", "template"), prompts: only("prompt"), unlisted };
}
