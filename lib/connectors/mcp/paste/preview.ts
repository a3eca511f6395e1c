import { z } from "zod";

export const pastedServerSchema = z.object({
  key: z.string().describe("Its name in the text."),
  name: z.string().describe("The connection's name."),
  status: z
    .enum(["new", "created", "exists", "skipped", "unusable"])
    .describe("`exists`: a connection of that name already runs it. `unusable`: see `notes`."),
  transport: z.enum(["stdio", "http"]).optional(),
  address: z.string().describe("Its command or URL, with no secret."),
  secrets: z.array(z.string()).describe("The names of its variables, headers and query parameters."),
  placeholders: z.array(z.string()),
  suggested_folders: z.array(z.string()).describe("Those that its arguments name. None is granted unasked."),
  notes: z.array(z.string()),
});

export const pasteReportSchema = z.object({
  servers: z.array(pastedServerSchema),
  placeholders: z
    .array(z.object({ id: z.string(), description: z.string().optional(), secret: z.boolean() }))
    .describe("What `values` must give, such as `input:api-key`."),
});

export type PastedServer = z.output<typeof pastedServerSchema>;
export type PasteReport = z.output<typeof pasteReportSchema>;
