import type { CallDetail } from "@/lib/calls/call";
import { mapSpan } from "@/lib/calls/map-span";
import type { Json } from "@/lib/platform/json";
import { MASK, type Scrub, scrubberFor } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import type { OpenCall } from "@/lib/runtime/open-call";
import { maskSensitive } from "./mask-sensitive";

const MAX_DETAIL_CHARACTERS = 128_000;
const MAX_INPUT_CHARACTERS = 64_000;
const MAX_SPAN_VALUE_CHARACTERS = 16_000;

function clipper(maxLength: number): Scrub {
  return (<Value extends Json>(value: Value): Json => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return text.length <= maxLength
      ? value
      : `${shorten(text, maxLength)} (${text.length} characters in all)`;
  }) as Scrub;
}

/** Masks the marked fields, and the same values wherever steps have carried them. */
export function maskDetail({ frame, target }: OpenCall, detail: CallDetail): CallDetail {
  if (frame.sensitive.length === 0) return detail;
  const scrub = scrubberFor(frame.sensitive, MASK, { cutOff: true });
  const { input, output, error, writes, trace, user_request } = detail;
  const { input_schema, output_schema } = target?.definition ?? {};
  return {
    ...detail,
    input: scrub(maskSensitive(input_schema, input)),
    output: output === undefined ? undefined : scrub(maskSensitive(output_schema, output)),
    error: error && { ...error, message: scrub(error.message) },
    writes: writes?.map((write) => ({ ...write, params: scrub(write.params) })),
    user_request: user_request && scrub(user_request),
    trace: {
      steps: trace.steps.map((span) => mapSpan(span, scrub)),
      // A value before its repair is spelt differently, so it would not be recognised.
      repairs: trace.repairs.map(({ path, reason }) => ({ path, reason })),
      error: trace.error && {
        ...trace.error,
        message: scrub(trace.error.message),
        detail: trace.error.detail && scrub(trace.error.detail),
      },
    },
  };
}

/** A record stays small: past the limit, the input and the steps' values are cut. The answer never is. */
export function serialiseDetail(detail: CallDetail, spanCount: number): string {
  const whole = JSON.stringify(detail);
  if (whole.length <= MAX_DETAIL_CHARACTERS) return whole;
  const clip = clipper(
    Math.min(MAX_SPAN_VALUE_CHARACTERS, Math.ceil(MAX_DETAIL_CHARACTERS / (spanCount + 1))),
  );
  const { steps, repairs } = detail.trace;
  return JSON.stringify({
    ...detail,
    input: clipper(MAX_INPUT_CHARACTERS)(detail.input),
    trace: {
      ...detail.trace,
      steps: steps.map((span) => mapSpan(span, clip)),
      repairs: repairs.slice(0, 100).map((repair) => ({
        ...repair,
        from: repair.from && clip(repair.from),
        to: repair.to && clip(repair.to),
      })),
    },
  });
}
