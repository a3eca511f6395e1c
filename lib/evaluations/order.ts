import { z } from "zod";
import { CHAT_MODES } from "@/lib/access/agents/chat-mode";
import { sayAt } from "@/lib/platform/message";
import { invalidInput } from "@/lib/platform/refusal";
import { nameSchema, plainText } from "@/lib/platform/text";
import type { SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { readDocument } from "@/lib/skills/read-document";
import { caseSchema, MAX_CASES } from "./cases/case";
import { DEFAULT_RUNS, type Order } from "./make-plan";
import { modelWishSchema } from "./plan";

export const MAX_RUNS = 10;
export const MAX_ORDER_BYTES = 50_000_000;

export const runsSchema = z.int().min(1).max(MAX_RUNS).describe("How often each case is asked.");

export const orderSchema = z.object({
  agent: nameSchema,
  candidates: z.array(z.unknown()).default([]).describe("Skill documents, which are not saved."),
  cases: z
    .array(caseSchema)
    .max(MAX_CASES)
    .optional()
    .describe("By default, the known cases of the changed skills and their neighbours."),
  add_known_cases: z.boolean().optional().describe("Adds those to `cases`."),
  max_cases: z.int().min(1).max(MAX_CASES).optional().describe("Of the known cases."),
  skills: z
    .array(nameSchema)
    .max(MAX_CASES)
    .optional()
    .describe("Whose known cases to take. By default the candidates', or else all."),
  runs: runsSchema.default(DEFAULT_RUNS),
  roles: z
    .array(plainText(200))
    .max(100)
    .optional()
    .describe("The user's. By default all that the agent was given."),
  mode: z.enum(CHAT_MODES).optional().describe("By default the agent's."),
  candidate_model: modelWishSchema
    .optional()
    .describe("Another model for the candidate's side, to compare the two."),
});

export function readOrder({ candidates, ...order }: z.output<typeof orderSchema>): Order {
  const documents = new Map<string, SkillDocument>();
  for (const [at, raw] of candidates.entries()) {
    const read = readDocument(raw);
    const place = `candidates.${at}`;
    if (!read.ok)
      throw invalidInput(
        read.problems.map((each) => ({ ...each, path: each.path ? `${place}.${each.path}` : place })),
      );
    const { name } = read.value;
    if (documents.has(skillKey(name)))
      throw invalidInput([sayAt(`${place}.name`, "evaluation.candidate_twice", { name })]);
    documents.set(skillKey(name), read.value);
  }
  return { ...order, candidates: [...documents.values()] };
}
