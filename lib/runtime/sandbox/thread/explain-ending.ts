import type { ErrorKind } from "@/lib/platform/failure";
import { type Message, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import type { Ending } from "@/lib/runtime/sandbox/guest/bridge";
import { LIMITS, MEGABYTE } from "@/lib/runtime/sandbox/limits";
import type { Job, Outcome } from "@/lib/runtime/sandbox/protocol";
import { OWN_FILE, type Thrown } from "./guest";

const MAX_MESSAGE_LENGTH = 4_000;
const MAX_FRAMES = 20;

export function failed(kind: ErrorKind, { code, message }: Message, detail?: string): Outcome {
  return { type: "failure", kind, code, message: shorten(message, MAX_MESSAGE_LENGTH), detail };
}

export function outOfMemory(): Outcome {
  return failed("limit", say("code.out_of_memory", { max: LIMITS.memoryBytes / MEGABYTE }));
}

export function outOfStack(detail?: string): Outcome {
  return failed("limit", say("code.out_of_stack"), detail);
}

function explainThrown(job: Job, thrown: Thrown): Outcome {
  const [name, message] = [String(thrown.name), String(thrown.message)];
  const frames = String(thrown.stack)
    .split("\n")
    .filter((frame) => frame.trim() && !frame.includes(OWN_FILE))
    .slice(0, MAX_FRAMES);
  const headline = `${name}: ${message}`;
  const detail = [headline, ...frames].map((line) => shorten(line, MAX_MESSAGE_LENGTH)).join("\n");
  if (/^(Internal|Syntax)Error$/.test(name) && message.endsWith("stack overflow")) return outOfStack(detail);
  if (name === "InternalError" && /out of memory|string too long/.test(message)) return outOfMemory();
  if (job.type !== "script")
    return failed("internal", say("code.threw", { text: name === "Error" ? message : headline }), detail);
  const line = /script\.ts:(\d+)/.exec(frames.join())?.[1];
  return failed(
    "business",
    say("script.threw", { text: headline, hasLine: line !== undefined, line }),
    detail,
  );
}

export function explainEnding(job: Job, ending: Ending): Outcome {
  switch (ending.type) {
    case "value":
      if (Buffer.byteLength(ending.json) <= LIMITS.valueBytes) return { type: "value", json: ending.json };
      return failed("limit", say("code.result_too_large", { max: LIMITS.valueBytes / MEGABYTE }));
    case "call_failed":
      return { type: "call_failed", id: ending.id };
    case "refused":
      return failed("business", say("skill.refused", { text: String(ending.message) }));
    case "threw":
      return explainThrown(job, ending);
    default:
      return failed(job.type === "script" ? "business" : "internal", say("code.never_settles"));
  }
}
