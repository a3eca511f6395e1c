import { z } from "zod";
import { isJsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { textOf } from "@/lib/skills/text-of";
import type { CallDetail, Span } from "./call";

export const sentWritesSchema = z
  .array(
    z.object({
      step: z.string(),
      connection: z.string().optional(),
      request: z.string().describe("Such as POST /payments. The trace has the rest."),
      outcome: z.enum(["made", "unknown"]),
    }),
  )
  .optional()
  .describe("The writes that went out, where the call failed or the outcome of one is unknown.");

export type SentWrites = z.output<typeof sentWritesSchema>;

type Story = Pick<CallDetail, "error" | "writes" | "trace">;

/** The writes under these spans that were made or may have been, each with the id of the step at the top. */
export function writeSpans(spans: Span[], step?: string): { step: string; span: Span }[] {
  return spans.flatMap((span) => {
    const top = step ?? span.id;
    const wentOut = span.effect !== undefined && span.effect !== "read" && !span.unchanged;
    return [...(wentOut ? [{ step: top, span }] : []), ...writeSpans(span.children ?? [], top)];
  });
}

/** A call that failed, though not before it had changed anything. One whose server died has no trace to tell by. */
export function mayHaveWritten({ error, writes: heldBack, trace }: Story): true | undefined {
  if (!error || heldBack) return undefined;
  return error.code.startsWith("outcome_unknown.") || writeSpans(trace.steps).length > 0 || undefined;
}

/** Its kind and its address, and none of its content. */
function describe({ action, params }: Span): string {
  if (!isJsonObject(params)) return action;
  const address = textOf(params.url ?? params.path ?? "").replace(/\?.*/s, "");
  const words: Record<string, string | undefined> = {
    http: `${textOf(params.method ?? "GET").toUpperCase()} ${address}`,
    files: `${textOf(params.op)} ${address}`,
    sql: /^\s*([a-z]+)/i.exec(textOf(params.query))?.[1]?.toUpperCase(),
    mcp: textOf(params.tool),
  };
  return shorten(words[action]?.trim() || action, 200);
}

export function sentWrites({ error, writes: heldBack, trace }: Story): SentWrites {
  const sent = (heldBack ? [] : writeSpans(trace.steps)).map(({ step, span }) => ({
    step,
    connection: span.connection,
    request: describe(span),
    outcome: span.status === "succeeded" ? ("made" as const) : ("unknown" as const),
  }));
  return sent.some(({ outcome }) => error || outcome === "unknown") ? sent : undefined;
}
