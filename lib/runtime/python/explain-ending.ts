import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { shorten } from "@/lib/platform/shorten";
import type { ProcessLimits } from "@/lib/processes/limits";
import { overLimit } from "@/lib/processes/program";
import type { Ending } from "./protocol";

const MAX_MESSAGE_LENGTH = 4_000;
const MAX_TRACEBACK_LENGTH = 12_000;

type Known = {
  file: string;
  limits: ProcessLimits;
  /** Those of its calls through `context`, by id. */
  failures: Map<number, Failure>;
  /** Why its last request through the relay got no answer. */
  refusal: Failure | undefined;
};

export function explainEnding(ending: Exclude<Ending, { type: "value" }>, known: Known): Failure {
  switch (ending.type) {
    case "call_failed":
      return known.failures.get(ending.id) ?? new Failure("internal", "code.threw_unknown");
    case "limit":
      return overLimit(ending.limit, known.limits);
    case "missing":
      return new Failure("internal", "python.nothing_to_call", {
        file: known.file,
        name: shorten(ending.name, 200),
      });
    case "refused": {
      const { said } = ending;
      if (said === null || said === "") return new Failure("business", "python.refused");
      const text = shorten(typeof said === "string" ? said : writeJson(said), MAX_MESSAGE_LENGTH);
      return new Failure("business", "skill.refused", { text });
    }
    default: {
      // The end of a traceback is where the fault is.
      const detail = ending.traceback.slice(-MAX_TRACEBACK_LENGTH).toWellFormed();
      if (ending.lost_connection && known.refusal)
        return known.refusal.with({ detail: known.refusal.detail ?? detail });
      return new Failure("internal", "code.threw", {
        text: shorten(ending.text, MAX_MESSAGE_LENGTH),
        detail,
      });
    }
  }
}
