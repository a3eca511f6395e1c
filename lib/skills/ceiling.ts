import { z } from "zod";
import { type Message, rule, say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { Setting } from "@/lib/platform/settings";
import { nameSchema } from "@/lib/platform/text";
import { hostPatternSchema, type SkillDefinition } from "./document";
import { operationEffect } from "./effect";
import { hostAllowed } from "./hosts";
import { operationsOf } from "./steps/actions";
import { textOf } from "./text-of";

const FILE_LEVELS = ["none", "read", "write"] as const;

const namesOrAll = z
  .array(z.union([z.literal("*"), nameSchema], rule("ceiling.bad_name")))
  .max(1_000)
  .default(["*"]);

export const ceilingSchema = z.strictObject({
  network: z.array(hostPatternSchema).max(1_000).default(["*"]),
  files: z.enum(FILE_LEVELS).default("write"),
  admin: z.boolean().default(true),
  scripts: z.boolean().default(true),
  connections: namesOrAll,
  skills: namesOrAll,
});

export type Ceiling = z.output<typeof ceilingSchema>;

/** The most that any skill may ask for. */
export const CEILING: Setting<Ceiling> = { key: "capability_ceiling", schema: ceilingSchema.prefault({}) };

type Ask = { path: string; kind: keyof Ceiling; value: string };

/** Code asks through `capabilities`, and steps by what they name. */
export function asksOf(definition: SkillDefinition): Ask[] {
  const asks: Ask[] = [];
  for (const [kind, asked] of Object.entries(definition.capabilities)) {
    for (const value of [asked || []].flat()) {
      asks.push({ path: `capabilities.${kind}`, kind: kind as keyof Ceiling, value: String(value) });
    }
  }
  for (const { path, operation } of operationsOf(definition)) {
    const { action, connection, params } = operation;
    if (connection) asks.push({ path: `${path}.connection`, kind: "connections", value: connection });
    if (action === "skill")
      asks.push({ path: `${path}.params.name`, kind: "skills", value: textOf(params.name) });
    if (action === "files") {
      asks.push({ path, kind: "files", value: operationEffect(operation) === "read" ? "read" : "write" });
    }
  }
  return asks;
}

export function isWithin({ kind, value }: Omit<Ask, "path">, ceiling: Ceiling): boolean {
  if (kind === "network") return hostAllowed(value, ceiling.network);
  if (kind === "files") return ceiling.files === "write" || ceiling.files === value;
  if (kind === "admin" || kind === "scripts") return ceiling[kind];
  return ceiling[kind].includes("*") || ceiling[kind].includes(value);
}

function whyAbove(ask: Omit<Ask, "path">, ceiling: Ceiling): Message | undefined {
  return isWithin(ask, ceiling) ? undefined : say("ceiling.exceeded", { what: say("subject.ask", ask) });
}

/** For the default model, which a skill can use without naming it. */
export function whyConnectionAbove(name: string, ceiling: Ceiling): Message | undefined {
  return whyAbove({ kind: "connections", value: name }, ceiling);
}

export function beyondCeiling(definition: SkillDefinition, ceiling: Ceiling): FieldProblem[] {
  return asksOf(definition).flatMap((ask) => {
    const message = whyAbove(ask, ceiling);
    return message ? sayAt(ask.path, message) : [];
  });
}
