import { z } from "zod";

export const processStatusSchema = z.object({
  state: z
    .enum(["stopped", "fetching", "starting", "running", "failed"])
    .describe("`fetching`: its package. One that is `stopped` or `failed` starts with the next call."),
  since: z.string(),
  reason: z.string().optional().describe("Why it failed."),
  stderr: z
    .string()
    .optional()
    .describe("The latest of what it printed, in this run and earlier ones. For admins."),
});

export type ProcessStatus = z.output<typeof processStatusSchema>;
