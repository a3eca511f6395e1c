import { z } from "zod";
import { CHAT_MODES } from "@/lib/access/agents/chat-mode";
import type { Plan } from "./plan";

const askedSchema = z.object({
  connection: z.string(),
  model: z.string(),
  temperature: z.number().nullable(),
});

export const planViewSchema = z.object({
  agent: z.string(),
  mode: z.enum(CHAT_MODES),
  models: z.object({ baseline: askedSchema, candidate: askedSchema }),
  changed: z.array(z.string()).describe("The candidates that a model could tell from what is published."),
  runs: z.int(),
  cases: z.int(),
  model_labelled: z.int().describe("The cases that a model drafted, and no person has confirmed."),
  left_out: z.int().describe("Known cases past `max_cases`."),
  warnings: z.array(z.string()),
});

export function planView({
  agent,
  mode,
  models,
  changes,
  runs,
  cases,
  leftOut,
  warnings,
}: Plan): z.output<typeof planViewSchema> {
  return {
    agent,
    mode,
    models,
    changed: changes.map(({ candidate }) => candidate.name),
    runs,
    cases: cases.length,
    model_labelled: cases.filter(({ model_labelled }) => model_labelled).length,
    left_out: leftOut,
    warnings,
  };
}
