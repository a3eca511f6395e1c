import { type OutboundRequest, operationOf } from "@/lib/connectors/shadow/exchange";
import type { Json } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import type { PairSide, ShownRequest } from "@/lib/releases/evidence/pair";
import { isCutOff } from "./compare-runs";
import type { ShadowRun } from "./run-shadow";

const MAX_VALUE_CHARACTERS = 20_000;

export function shownValue(value: Json): Json {
  const text = JSON.stringify(value);
  return text.length > MAX_VALUE_CHARACTERS ? shorten(text, MAX_VALUE_CHARACTERS) : value;
}

/** One version's side of a pair. */
export function sideOf(run: ShadowRun): PairSide {
  const shown = (request: OutboundRequest): ShownRequest => ({
    operation: operationOf(request),
    params: shownValue(request.params),
  });
  const { output, error, halt } = run;
  const endedEarly = halt !== undefined || isCutOff(run);
  return {
    output: output === undefined || endedEarly ? undefined : shownValue(output),
    error: error && !halt ? `${error.kind}: ${error.message}` : undefined,
    writes: run.writes.slice(0, 20).map(shown),
    unsent_read: halt && shown(halt),
    memory: shownValue(run.memory),
    beside: run.beside.length > 0 ? shownValue(run.beside) : undefined,
    artifacts: shownValue(run.artifacts),
  };
}
