import type { TracedError } from "@/lib/calls/call";
import type { DoorRequest, Exchange } from "@/lib/connectors/shadow/exchange";
import { Replay, type ReplayRules } from "@/lib/connectors/shadow/replay";
import { isRefusalKind } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import { type Products, productsOf, type Sample } from "@/lib/releases/sampling/sample";
import type { Release } from "@/lib/routing/catalogue";
import { takeArguments } from "@/lib/runtime/call-skill";
import { Draws, type Recording } from "@/lib/runtime/draws";
import { elapsedMs } from "@/lib/runtime/frame";
import { Memory } from "@/lib/runtime/memory";
import { openCall } from "@/lib/runtime/open-call";
import { rehearse } from "@/lib/runtime/rehearse";
import type { PlacedDraw } from "@/lib/runtime/sandbox/protocol";
import type { RuntimeServices } from "@/lib/runtime/services";

/** All that a run gets from outside. */
export type World = Pick<Sample, "caller" | "sent" | "remembered" | "tape"> & { recording: Recording };

export type ShadowRun = Products & {
  outcome: "passed" | "refused" | "failed";
  error?: Pick<TracedError, "kind" | "message">;
  /** Its failure may be a guard at work, so to get past it is no plain mend. */
  wasStopped: boolean;
  writes: DoorRequest[];
  /** The read at which it had to end. */
  halt?: DoorRequest;
  lacksAnAnswer: boolean;
  hasReadForReal: boolean;
  /** Its requests and their answers, then whatever it left on the tape. */
  tape: Exchange[];
  leftOutAWrite: boolean;
  draws: PlacedDraw[];
  ms: number;
  sensitive: Json[];
};

const ENGINE_ERROR = /^(Type|Reference|Syntax|Internal|URI)Error:/;
const FORBIDDEN = / answered 40[13]\b/;

function wasStopped({ kind, message, detail = "" }: TracedError, transcript: Exchange[]): boolean {
  if (transcript.some(({ effect, failure, cutShort }) => effect !== "read" && (failure || cutShort)))
    return true;
  return kind === "internal" ? !ENGINE_ERROR.test(detail) : FORBIDDEN.test(message);
}

/** Runs a version on a sampled call. It leaves no record, and changes nothing inside Skillyard or out. Rejects if aborted. */
export async function runShadow(
  services: RuntimeServices,
  { caller, sent, remembered, tape, recording }: World,
  release: Release,
  rules: ReplayRules,
  signal: AbortSignal,
): Promise<ShadowRun> {
  const call = openCall(services, release.definition.name, release, { caller, dryRun: true, signal });
  const { frame } = call;
  const asItWas = Object.fromEntries(remembered.map(([key, { value }]) => [key, value]));
  const replay = new Replay(release.definition, tape, rules);
  const draws = new Draws(recording);
  const memory = new Memory(services, { ...caller, conversationId: null }, false, asItWas);
  Object.assign(frame, { replay, tape: replay.transcript, draws, memory, artifacts: new Map() });

  const { output, trace } = await rehearse(call, release, takeArguments(call, release, sent));
  signal.throwIfAborted();
  const { error } = trace;
  const { writes, halt, lacksAnAnswer, hasReadForReal, transcript, unused } = replay;
  return {
    ...productsOf(frame, output),
    outcome: error ? (isRefusalKind(error.kind) ? "refused" : "failed") : "passed",
    error,
    wasStopped: error !== undefined && wasStopped(error, transcript),
    writes,
    halt,
    lacksAnAnswer,
    hasReadForReal,
    tape: [...transcript, ...unused],
    leftOutAWrite: unused.some(({ effect }) => effect !== "read"),
    draws: draws.made,
    ms: elapsedMs(frame),
    sensitive: [...frame.sensitive, ...remembered.flatMap(([, { sensitive }]) => sensitive)],
  };
}
