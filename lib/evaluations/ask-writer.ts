import { textOf } from "@/lib/chat/history";
import type { Reply } from "@/lib/chat/provider/dialect";
import { writeJson } from "@/lib/platform/exact-json";
import type { JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { examplesOf } from "@/lib/routing/search/entry";
import { readArguments } from "@/lib/runtime/arguments/read-arguments";
import type { SkillDefinition } from "@/lib/skills/document";
import type { PatientProvider } from "./running/patient-provider";

export type Task = { name: string; system: string; prompt: string; form: JsonObject };

/** A model fills in a form, as a tool's arguments. Undefined if it answers with anything else. */
export async function askWriter(
  provider: PatientProvider,
  { name, system, prompt, form }: Task,
  signal: AbortSignal,
): Promise<JsonObject | undefined> {
  const request = {
    messages: [
      { role: "system", content: system },
      { role: "user", content: prompt },
    ],
    tools: [{ type: "function", function: { name, description: "Hand in your answer.", parameters: form } }],
    parameters: { tool_choice: "required" },
    stream: true,
  };
  let reply: Reply | undefined;
  while (!reply) {
    const events = provider.ask(provider.body(request, {}), signal, {
      callersOwn: {},
      hasImages: false,
      isSilent: true,
    });
    // Silent, so it yields nothing before its answer.
    reply = (await events.next()).value as Reply | undefined;
  }
  const given = reply.message.tool_calls?.[0]?.function?.arguments ?? textOf(reply.message);
  const read = readArguments({ type: "object" }, given);
  return read.ok ? read.input : undefined;
}

/** The texts in a list that a model wrote, each on one line and once. */
export function linesIn(value: unknown, maxLength: number): string[] {
  const texts = [value].flat().filter((each) => typeof each === "string");
  const lines = texts.map((text) => storable(text).replace(/\s+/g, " ").trim());
  return [...new Set(lines)].filter((line) => line && line.length <= maxLength);
}

export function section(title: string, lines: string[]): string {
  return lines.length > 0 ? `${title}\n${lines.map((line) => `- ${line}`).join("\n")}` : "";
}

/** A skill for a writer to read: what a model that chooses is told of it, and never its steps or code. */
export function portrait(definition: SkillDefinition, lookAlikes: SkillDefinition[]): string {
  const { name, description, input_schema, instructions, not_for } = definition;
  return [
    section(
      "Other tools, which do other jobs:",
      lookAlikes.map((other) => `${other.name}: ${shorten(other.description, 200)}`),
    ),
    `The tool: ${name}\nIts description: ${shorten(description, 2_000)}\nIts parameters: ${shorten(writeJson(input_schema.properties ?? {}), 4_000)}`,
    instructions && `Its instructions: ${shorten(instructions, 2_000)}`,
    section("It is not for:", not_for.slice(0, 10)),
    section("Requests that it is for:", examplesOf(definition).slice(0, 10)),
  ]
    .filter(Boolean)
    .join("\n\n");
}
