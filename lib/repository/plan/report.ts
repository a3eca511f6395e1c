import { z } from "zod";
import { importReportSchema } from "@/lib/authoring/import/report";
import { THING_KINDS } from "@/lib/repository/kinds/kind";
import { CHANNELS } from "@/lib/skills/document";

const fieldChangeSchema = z.object({
  field: z.string(),
  before: z.unknown().optional().describe("Left out for a secret and for a long value, as `after` is."),
  after: z.unknown().optional(),
});

const changeSchema = z.object({
  kind: z.enum([...THING_KINDS, "shared_files"]),
  name: z.string(),
  action: z.enum(["create", "update", "remove"]).describe("A skill that is removed is archived."),
  path: z.string(),
  fields: z.array(fieldChangeSchema),
  channel: z.enum(CHANNELS).optional().describe("Where a skill's new version goes."),
  version: z.string().optional(),
  conflict: z.string().optional().describe("What it would replace. Without `force`, that is a problem."),
  note: z.string().optional(),
});

export const planSchema = z.object({
  ok: z.boolean().describe("There is no problem. With any, nothing is changed."),
  applied: z.boolean(),
  changes: z.array(changeSchema),
  problems: importReportSchema.shape.rejected,
  warnings: importReportSchema.shape.warnings,
});

export type FieldChange = z.output<typeof fieldChangeSchema>;
export type PlannedChange = z.output<typeof changeSchema>;
export type Plan = z.output<typeof planSchema>;
