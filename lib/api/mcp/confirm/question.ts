import type { ElicitRequestFormParams } from "@modelcontextprotocol/server";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { requireCall } from "@/lib/calls/require-call";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { MASK, scrubberFor } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import { reopenCall } from "@/lib/runtime/approvals/reopen-call";
import { maskSensitive } from "@/lib/runtime/output/mask-sensitive";

const LONGEST_SHOWN = 2_000;
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** One line, so that a value can neither pose as another field nor hide a part of itself. */
function show(value: Json): string {
  const text = JSON.stringify(value).replace(UNSEEN, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  const rest = text.length > LONGEST_SHOWN ? ` (${text.length} characters in all)` : "";
  return shorten(text, LONGEST_SHOWN) + rest;
}

/** Shows the input that would really run, repairs and defaults included. Undefined once it no longer can. */
export async function questionFor(
  { services, caller }: Exchange,
  callId: string,
): Promise<ElicitRequestFormParams | undefined> {
  const record = await requireCall(services, callId, caller);
  const approval = await services.db.approval.findUnique({ where: { callId } });
  const held = await reopenCall(services, record, approval?.sealed ?? null, true);
  if (held instanceof Failure) return undefined;
  const { name, description, input_schema } = held.target.definition;
  // A redirect's own schema lacks the marks of its successors.
  const scrub = scrubberFor(held.target.successor ? held.call.frame.sensitive : [], MASK);
  const input = scrub(maskSensitive(input_schema, held.input));
  const fields = isJsonObject(input)
    ? Object.entries(input).map(([field, value]) => `${show(field).slice(1, -1)}: ${show(value)}`)
    : [show(input)];
  const paragraphs = [`Run ${name}?`, shorten(description, 300), fields.join("\n")];
  return {
    mode: "form",
    message: paragraphs.filter(Boolean).join("\n\n"),
    requestedSchema: { type: "object", properties: {} },
  };
}
