import { z } from "zod";
import { nestsDeeperThan } from "@/lib/platform/json";
import { rule } from "@/lib/platform/message";
import { nameSchema, plainText } from "@/lib/platform/text";
import { jsonObject } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";

export const MAX_CASES = 2_000;
export const MAX_REQUEST_CHARACTERS = 20_000;
export const MAX_EARLIER_MESSAGES = 40;
const MAX_INPUT_DEPTH = 32;

/** `example` and `skill_file` are read from a skill, and `search` from the searches. The rest are stored. */
export const ORIGINS = [
  "given",
  "file",
  "call",
  "playground",
  "model",
  "example",
  "skill_file",
  "search",
] as const;

export type Origin = (typeof ORIGINS)[number];

const words = plainText(MAX_REQUEST_CHARACTERS).min(1, rule("input.empty"));

export const caseFields = {
  request: words.describe("What the user says."),
  messages: z
    .array(z.strictObject({ role: z.enum(["system", "user", "assistant"]), content: words }))
    .max(MAX_EARLIER_MESSAGES)
    .default([])
    .describe("The conversation before it."),
  skill: nameSchema.nullable().describe("The skill that should be called, or null for none."),
  not_skill: nameSchema.optional().describe("With a null `skill`: any choice but this skill is right."),
  input: jsonObject
    .refine(
      (input) => !nestsDeeperThan(input, MAX_INPUT_DEPTH),
      rule("chat.too_deep", { max: MAX_INPUT_DEPTH }),
    )
    .optional()
    .describe("Arguments that the call must have. It may have more."),
};

export const caseSchema = z
  .strictObject({ ...caseFields, model_labelled: z.boolean().optional().describe("A model drafted it.") })
  .refine(({ skill, not_skill }) => !(skill && not_skill), {
    ...rule("case.both_skills"),
    path: ["not_skill"],
  })
  .refine(({ skill, input }) => skill !== null || !input, { ...rule("case.input_of_none"), path: ["input"] });

export type Case = z.output<typeof caseSchema>;

export const knownCaseSchema = z.object({
  ...caseFields,
  origin: z.enum(ORIGINS),
  model_labelled: z.boolean().describe("A model drafted it, and no person has confirmed it."),
});

export type KnownCase = z.output<typeof knownCaseSchema>;

export function known(origin: Origin, each: Omit<Case, "messages"> & Partial<Case>): KnownCase {
  return {
    messages: [],
    ...each,
    origin,
    model_labelled: origin === "model" || Boolean(each.model_labelled),
  };
}

/** The key of the skill that a case is about. */
export function subjectOf({ skill, not_skill }: Pick<Case, "skill" | "not_skill">): string | null {
  const name = skill ?? not_skill;
  return name ? skillKey(name) : null;
}

/** Equal for two cases that ask the same, and so must not disagree. */
export function identityOf({ request, messages, not_skill = "" }: Case): string {
  const plain = (text: string): string => text.normalize().toLowerCase().replace(/\s+/g, " ");
  return JSON.stringify([
    messages.map(({ role, content }) => [role, plain(content)]),
    plain(request),
    skillKey(not_skill),
  ]);
}

export function isUsersWords({ origin }: KnownCase): boolean {
  return origin === "call" || origin === "playground" || origin === "search";
}
