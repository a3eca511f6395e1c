import { z } from "zod";
import { jsonObject } from "@/lib/skills/document";

const resultFileSchema = z.object({
  id: z.string(),
  name: z.string(),
  media_type: z.string(),
  size: z.int(),
});

/** What a result holds beside its `output`. Each field is left out where it would be empty. */
export const besideOutputSchema = z.object({
  content: z
    .array(jsonObject)
    .optional()
    .describe(
      "An MCP server's blocks, in its order. One that held a file has the id of an `artifact` instead.",
    ),
  headers: z.record(z.string(), z.string()).optional().describe("The response headers that matter."),
  artifacts: z.array(resultFileSchema).optional().describe("Its files. GET /artifacts/{id} downloads one."),
});

export type ResultFile = z.output<typeof resultFileSchema>;
export type BesideOutput = z.output<typeof besideOutputSchema>;
