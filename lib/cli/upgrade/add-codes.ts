import type { CallDetail, Span, TracedError } from "@/lib/calls/call";
import { readJson, writeJson } from "@/lib/platform/exact-json";
import type { Code } from "@/lib/platform/message";
import type { Sample } from "@/lib/releases/sampling/sample";
import type { UpgradeServices } from "./private-reach";

// Errors were stored as words alone. These are the words that meant something, as they were then.

export const USER_DENIED = "The user denied this call, so it was not run.";
const WENT_ON = "It is optional, so the call went on.";
const SENT_NAME = / ?If ".*" was meant.*/s;
const OPENINGS: [string, Code][] = [
  ["Cancelled, because the step", "step.cancelled"],
  ["Outcome unknown: the server stopped", "outcome_unknown.server_stopped"],
  ["Outcome unknown: a backup", "outcome_unknown.restored"],
  [USER_DENIED, "approval.denied_by_user"],
];

const BATCH = 200;

function codeOf(words: string): Code {
  return OPENINGS.find(([opening]) => words.startsWith(opening))?.[1] ?? "call.earlier_error";
}

function statusIn(words: string): number | undefined {
  return Number(/ answered ([45]\d\d)\b/.exec(words)?.[1]) || undefined;
}

function codeError(error: TracedError | undefined, isTraced: boolean): void {
  if (!error || error.code) return;
  error.code = codeOf(error.message);
  if (isTraced) error.http_status = statusIn(error.message);
  for (const field of error.fields ?? []) {
    field.code = "call.earlier_error";
    if (isTraced && SENT_NAME.test(field.message)) field.general = field.message.replace(SENT_NAME, "");
  }
}

function codeSpan(span: Span): void {
  codeError(span.error, true);
  if (span.note === WENT_ON) span.tolerated = true;
  span.children?.forEach(codeSpan);
}

export function withCodes<Call extends Pick<CallDetail, "error" | "trace">>(call: Call): Call {
  codeError(call.error, false);
  codeError(call.trace.error, true);
  call.trace.steps.forEach(codeSpan);
  return call;
}

/** It comes before calls are encrypted, since a private call's outline goes by codes. */
export async function codeCalls({ db }: UpgradeServices): Promise<void> {
  for (let last: string | undefined; ; ) {
    const where = { id: { gt: last }, sealed: null, detail: { contains: '"error":{' } };
    const select = { id: true, detail: true, status: true };
    const records = await db.call.findMany({ where, select, orderBy: { id: "asc" }, take: BATCH });
    last = records.at(-1)?.id;
    if (!last) return;
    const rows = records.map((row) => ({
      ...row,
      detail: writeJson(withCodes(readJson(row.detail) as CallDetail)),
    }));
    await db.$executeRaw`
      UPDATE calls AS c SET detail = given.detail
      FROM json_populate_recordset(NULL::calls, ${JSON.stringify(rows)}::json) AS given
      WHERE c.id = given.id AND c.sealed IS NULL AND c.status = given.status`;
  }
}

/** A shadow run is given the failures of the call that it copies. */
export async function codeSamples({ db, vault }: UpgradeServices): Promise<void> {
  for (const where of await db.callSample.findMany({ select: { callId: true } })) {
    const row = await db.callSample.findUnique({ where });
    const sample = row ? vault.open<Sample>(row.sealed) : undefined;
    const failures = sample?.tape.flatMap(({ failure }) => (failure && !failure.code ? failure : [])) ?? [];
    for (const failure of failures)
      Object.assign(failure, { code: codeOf(failure.message), httpStatus: statusIn(failure.message) });
    if (failures.length > 0) await db.callSample.updateMany({ where, data: { sealed: vault.seal(sample) } });
  }
}
