import { z } from "zod";
import { readJson } from "@/lib/platform/exact-json";
import { parseInput } from "@/lib/platform/refusal";
import type { Case } from "./case";

const triggersSchema = z.array(z.object({ query: z.string(), should_trigger: z.boolean() }));

/** `skill` is the one that a `should_trigger` speaks of. It throws a Refusal that says what is wrong. */
export function readCaseFile(text: string, skill: string): Case[] {
  return parseInput(triggersSchema, readJson(text)).map(({ query, should_trigger }) => ({
    request: query,
    messages: [],
    ...(should_trigger ? { skill } : { skill: null, not_skill: skill }),
  }));
}
