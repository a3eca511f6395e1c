import type { Failure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import type { OpenCall, Target } from "./open-call";

/** `ready` settles before the call runs. `end` gets the whole output, or else the failure. */
export type Observation = {
  ready?: Promise<void>;
  end: (output: Json | undefined, failure?: Failure) => void;
};

/** How rollouts see live calls. Nothing here may fail a call or change its answer. */
export type CallObserver = {
  /** Undefined for a call that is of no interest, as most are. */
  observe: (call: OpenCall, target: Target) => Observation | undefined;
};
