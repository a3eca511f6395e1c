import { z } from "zod";
import { anyJson } from "@/lib/skills/document";

export const choiceSchema = z.object({
  skill: z.string().nullable().describe("Null where the model called none."),
  input: anyJson.optional(),
  text: z.string().optional().describe("The start of what it said, where it called none."),
  right: z.boolean(),
  offered: z.boolean().describe("The case's skill was put before it."),
  problem: z.string().optional().describe("What is wrong with the arguments."),
});

export type Choice = z.output<typeof choiceSchema>;

export const runSchema = z.union([
  z.object({ baseline: choiceSchema, candidate: choiceSchema }),
  z.object({ error: z.string() }),
]);

/** One asking of one case, on both sides. If either side fails, it says nothing of the other. */
export type CaseRun = z.output<typeof runSchema>;
