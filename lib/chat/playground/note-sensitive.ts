import type { CallAnswer } from "@/lib/calls/call";
import { type CallView, viewOf } from "@/lib/calls/get-call";
import { requireCall } from "@/lib/calls/require-call";
import { readMarks } from "@/lib/calls/stored-result";
import { readArguments } from "@/lib/runtime/arguments/read-arguments";
import { type ToolCall, unwrapExecution } from "@/lib/runtime/built-ins/search-tools";
import { loadRelease } from "@/lib/runtime/load-release";
import { sensitiveValues } from "@/lib/runtime/output/mask-sensitive";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { type Masks, maskedParts } from "./masks";

type Ended = { call: CallAnswer; message: string };

async function definitionRun(
  services: RuntimeServices,
  { skill, version }: CallView,
): Promise<SkillDefinition | undefined> {
  const known = services.catalogue.find(skill);
  if (!known || !version || known.stable?.version === version) return known?.stable?.definition;
  return (await loadRelease(services, skill, { version })).definition;
}

/** Returns a call as the log has it, and adds what the log masked to the conversation's masks. */
export async function noteSensitive(
  services: RuntimeServices,
  masks: Masks,
  asked: ToolCall | undefined,
  { call, message }: Ended,
): Promise<CallView> {
  const logged = viewOf(await requireCall(services, call.call_id));
  if (message !== logged.message) {
    masks.texts.push([message, logged.message]);
    masks.values.push(...maskedParts(call.output, logged.output));
    // A long result is masked whole, which does not tell what in it was sensitive.
    masks.values = masks.values.concat(await readMarks(services, call.call_id));
  }
  const definition = asked && (await definitionRun(services, logged));
  if (!asked || !definition) return logged;
  const toolCall = unwrapExecution(asked);
  const { input } = readArguments(definition.input_schema, toolCall.arguments);
  const given = [...sensitiveValues(definition.input_schema, input), ...maskedParts(input, logged.input)];
  if (given.length > 0) {
    const shown = toolCall === asked ? logged.input : { name: toolCall.name, input: logged.input };
    if (typeof asked.arguments === "string") masks.texts.push([asked.arguments, JSON.stringify(shown)]);
    masks.values.push(...given);
  }
  return logged;
}
