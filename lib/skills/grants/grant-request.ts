import { z } from "zod";
import { rule } from "@/lib/platform/message";
import { nameSchema, plainText } from "@/lib/platform/text";
import { agentGrantSchema } from "@/lib/skills/document";

const entrySchema = z
  .strictObject({
    agent: agentGrantSchema,
    skill: nameSchema.optional(),
    tag: plainText(64).min(1).optional(),
  })
  .refine(({ skill, tag }) => (skill === undefined) !== (tag === undefined), rule("grant.no_target"));

const entries = z.array(entrySchema).max(10_000, rule("grant.too_many")).default([]);

export const grantRequestSchema = z.strictObject({
  grant: entries,
  revoke: entries.describe("Where a grant and a revocation meet, the revocation wins."),
  expand_wildcard: z
    .boolean()
    .default(false)
    .describe('To revoke one agent from a skill that is granted to "*", list the other agents in its place.'),
  dry_run: z.boolean().default(false).describe("Give the same answer, and save nothing."),
});

export type GrantEntry = z.output<typeof entrySchema>;
export type GrantRequest = z.output<typeof grantRequestSchema>;
