import { type DoorRequest, operationOf } from "@/lib/connectors/shadow/exchange";
import type { Json } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import type { PairSide, ShownRequest } from "@/lib/releases/evidence/pair";
import { maskSensitive } from "@/lib/runtime/output/mask-sensitive";
import type { SkillDefinition } from "@/lib/skills/document";
import { isCutOff } from "./compare-runs";
import type { ShadowRun } from "./run-shadow";

const MAX_VALUE_CHARACTERS = 20_000;

export function shownValue(value: Json, scrub: Scrub): Json {
  const masked = scrub(value);
  const text = JSON.stringify(masked);
  return text.length > MAX_VALUE_CHARACTERS ? shorten(text, MAX_VALUE_CHARACTERS) : masked;
}

/** One version's side of a pair, as operators may see it. A field that either version marks is masked in both. */
export function sideOf(run: ShadowRun, definitions: SkillDefinition[], scrub: Scrub): PairSide {
  const masked = (output: Json): Json =>
    definitions.reduce((value, { output_schema }) => maskSensitive(output_schema, value), output);
  const shown = (request: DoorRequest): ShownRequest => ({
    operation: operationOf(request),
    params: shownValue(request.params, scrub),
  });
  const { output, error, halt } = run;
  const endedEarly = halt !== undefined || isCutOff(run);
  return {
    output: output === undefined || endedEarly ? undefined : shownValue(masked(output), scrub),
    error: error && !halt ? scrub(`${error.kind}: ${error.message}`) : undefined,
    writes: run.writes.slice(0, 20).map(shown),
    unsent_read: halt && shown(halt),
    memory: shownValue(run.memory, scrub),
    artifacts: shownValue(run.artifacts, scrub),
  };
}
