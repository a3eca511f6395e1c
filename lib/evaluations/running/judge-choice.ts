import { pick } from "es-toolkit";
import type { ChatMessage } from "@/lib/chat/events";
import { skillCallOf, textOf } from "@/lib/chat/history";
import type { Case } from "@/lib/evaluations/cases/case";
import type { Choice } from "@/lib/evaluations/choice";
import type { JsonObject } from "@/lib/platform/json";
import { describeProblems } from "@/lib/platform/refusal";
import { shorten } from "@/lib/platform/shorten";
import { readArguments } from "@/lib/runtime/arguments/read-arguments";
import type { Lineup } from "@/lib/runtime/lineup";
import { firstDifference } from "@/lib/skills/first-difference";
import { isScriptCall } from "@/lib/skills/scripts/script-call";

const KEPT_TEXT = 300;

type Judged = Omit<Choice, "offered">;

/** A case's input is repaired as a model's is, so "7" from a spreadsheet asks for the number 7. */
function asRead(schema: JsonObject, part: JsonObject): JsonObject {
  const read = readArguments({ ...schema, required: [] }, part);
  return read.ok ? { ...part, ...pick(read.input, Object.keys(part)) } : part;
}

/** What the model's last message chose, and whether the case asks for that. */
export function judgeChoice(lineup: Lineup, wanted: Case, message: ChatMessage): Judged {
  // A deprecated name stands for its successor.
  const nameOf = (name: string): string => {
    const release = lineup.find(name);
    return release?.successor ?? release?.definition.name ?? name;
  };
  const expected = wanted.skill && nameOf(wanted.skill);
  const firstSteps = (expected && lineup.find(expected)?.definition.depends_on.map(nameOf)) || [];
  const calls = (message.tool_calls ?? []).map(skillCallOf).map(({ name, arguments: given }): Judged => {
    const skill = nameOf(name);
    const schema = lineup.find(name)?.definition.input_schema ?? {};
    const read = readArguments(schema, given);
    const differs =
      skill === expected && wanted.input
        ? firstDifference(asRead(schema, wanted.input), read.input)
        : undefined;
    const refused = read.ok || isScriptCall(read.input) ? undefined : describeProblems(read.fields);
    const right = wanted.not_skill
      ? skill !== nameOf(wanted.not_skill)
      : (skill === expected && !differs) || firstSteps.includes(skill);
    return { skill, input: read.input, right, problem: differs ?? refused };
  });
  // Among several calls, one that is wanted is enough, and so is one that is ruled out.
  const telling =
    calls.find(({ right }) => right === Boolean(expected)) ?? calls.find(({ skill }) => skill === expected);
  return telling ?? calls[0] ?? { skill: null, text: shorten(textOf(message), KEPT_TEXT), right: !expected };
}
