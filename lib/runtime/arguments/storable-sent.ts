import { stringify } from "lossless-json";
import { isLongNumber } from "@/lib/platform/long-number";
import { inspectSent } from "./inspect-sent";
import { isWrittenNumber, type WrittenNumber } from "./sent";

const AS_WRITTEN = {
  test: isWrittenNumber,
  stringify: (value: unknown): string => (value as WrittenNumber).text,
};

/** Arguments in a form that reads the same after a trip through JSON, which would turn 1.10 into 1.1. */
export function storableSent(sent: unknown): unknown {
  return inspectSent(sent).wrapped
    ? stringify(sent, null, undefined, [AS_WRITTEN, { test: isLongNumber, stringify: String }])
    : sent;
}
