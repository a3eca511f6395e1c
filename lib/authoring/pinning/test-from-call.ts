import type { Actor } from "@/lib/access/actor";
import { clearToRun } from "@/lib/authoring/checks/clear-for-release";
import { runTests, type TestResult } from "@/lib/authoring/checks/run-tests";
import type { CallView } from "@/lib/calls/get-call";
import { holdsCut } from "@/lib/calls/log-marks";
import type { JsonObject } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import type { Release } from "@/lib/routing/catalogue-skill";
import { loadRelease } from "@/lib/runtime/load-release";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillTest } from "@/lib/skills/document";
import { commonPart } from "./common-part";
import { recordedMemory, recordedResponses } from "./recorded-answers";

function outcomeOf({ status, error }: CallView): JsonObject {
  return error ? { status, error: { kind: error.kind } } : { status };
}

/** Only a business error's words are the skill's own. */
function answerOf(call: CallView): JsonObject {
  const { error, output = null } = call;
  if (!error) return { ...outcomeOf(call), output };
  return {
    ...outcomeOf(call),
    error: { kind: error.kind, ...(error.kind === "business" && { message: error.message }) },
  };
}

function recordedTest(call: CallView, name: string): SkillTest {
  const responses = recordedResponses(call.trace.steps);
  const memory = recordedMemory(call.trace.steps);
  if (holdsCut([responses, memory])) {
    throw new Refusal(422, "pin.answer_cut");
  }
  return {
    name,
    input: call.input as JsonObject,
    ...(Object.keys(responses).length > 0 && { responses }),
    ...(Object.keys(memory).length > 0 && { memory }),
    expect: outcomeOf(call),
  };
}

async function replay(
  services: RuntimeServices,
  actor: Actor,
  { version, definition }: Release,
  test: SkillTest,
): Promise<TestResult> {
  if (services.catalogue.find(definition.name)?.stable?.version !== version)
    clearToRun(services, actor, definition);
  // Tests run as whoever publishes, so this one must not depend on who pins it.
  const [result] = await runTests(services, { ...actor, name: "test" }, { ...definition, tests: [test] });
  return result as TestResult;
}

/**
 * A test that passes on `base`. The call is replayed on its own version first: whatever differs there, such as a time
 * or a new id, would differ on every run, and is left out of what the test expects.
 */
export async function testFromCall(
  services: RuntimeServices,
  actor: Actor,
  { call, base, name }: { call: CallView; base: Release; name: string },
): Promise<{ test: SkillTest; leftOut: string[] }> {
  const recorded = recordedTest(call, name);
  const own = await loadRelease(services, call.skill, { version: call.version ?? undefined });
  const first = await replay(services, actor, own, recorded);
  if (!first.passed) {
    throw new Refusal(422, "pin.not_repeatable", { reason: first.message });
  }
  const { value, leftOut } = commonPart(JSON.parse(JSON.stringify(answerOf(call))), first.answer);
  const test = { ...recorded, expect: value as JsonObject };
  const second = await replay(services, actor, base, test);
  if (!second.passed) {
    throw new Refusal(422, "pin.would_fail", { version: base.version, message: second.message });
  }
  return { test, leftOut };
}
