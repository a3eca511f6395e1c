import type { CallDetail, CallRecord, CallResult } from "@/lib/calls/call";
import { loggable, type Secrecy } from "@/lib/calls/privacy/loggable";
import { type Reach, safePartsOf } from "@/lib/calls/privacy/safe-parts";
import { readSealed } from "@/lib/calls/sealed-values";
import { MASK } from "@/lib/platform/scrub";
import { findBuiltIn } from "@/lib/runtime/built-ins/built-in-tools";
import { USER_DENIED, withCodes } from "./add-codes";
import { privateReach, type UpgradeServices } from "./private-reach";

const BATCH = 200;
const RECALL = '"action":"recall"';
const USERS_NOTE = `${USER_DENIED} Reason: `;

/** `masked` says that the real answer was kept apart, for a day. */
type EarlierDetail = CallDetail & { masked?: true };

/** By skill and version, for those whose calls are private. */
async function privateVersions(services: UpgradeServices): Promise<Map<string, Map<string | null, Reach>>> {
  const found = new Map<string, Map<string | null, Reach>>();
  for (const { skill, version } of await services.db.call.groupBy({ by: ["skill", "version"] })) {
    if (version === null) continue;
    const builtIn = findBuiltIn(skill);
    const [own, ...nested] = builtIn?.takesAnything
      ? [builtIn.definition]
      : await privateReach(services, skill, version);
    const reach = own && { own, nested, takesAnything: builtIn?.takesAnything };
    if (reach) found.set(skill, (found.get(skill) ?? new Map()).set(version, reach));
  }
  return found;
}

async function wholeOf(services: UpgradeServices, { id, detail }: CallRecord): Promise<CallDetail> {
  const { masked, ...logged } = JSON.parse(detail) as EarlierDetail;
  const kept = masked && (await readSealed<CallResult>(services, { scope: "answer", key: id }));
  if (!kept) return logged;
  const { output, error, writes } = kept.answer;
  return withCodes({ ...logged, output, error, writes, message: kept.message });
}

function secrecyOf(whole: CallDetail, reach: Reach | undefined): Secrecy | undefined {
  const denial = whole.error?.message.startsWith(USERS_NOTE) && {
    error: { kind: whole.error.kind, code: whole.error.code, message: USER_DENIED },
  };
  if (!reach) return denial ? { safe: { input: MASK, repairs: [], ...denial }, isPrivate: false } : undefined;
  // Its marked values are gone, so another field that repeats one cannot be told from a safe one.
  const takesAnything = reach.takesAnything || JSON.stringify(whole.input).includes(MASK);
  return { safe: { ...safePartsOf(whole, { ...reach, takesAnything }), ...denial }, isPrivate: true };
}

/** Stores again, as it would be stored today, each call that is private or came with a user's words. Returns the private skills. */
export async function sealCalls(services: UpgradeServices): Promise<string[]> {
  const { db, vault } = services;
  const versions = await privateVersions(services);
  const skills = [...versions.keys()];
  const talks = await db.call.groupBy({
    by: ["conversationId"],
    where: { skill: { in: skills }, version: { not: "built-in" }, conversationId: { not: null } },
  });
  const privateTalks = new Set(talks.map(({ conversationId }) => conversationId));
  // With no mark of its own, a call may have read what a private call left.
  const readPrivate = ({ detail, conversationId }: CallRecord): Reach | undefined =>
    detail.includes(MASK) || (detail.includes(RECALL) && privateTalks.has(conversationId))
      ? { own: { input_schema: {} }, nested: [], readPrivate: true }
      : undefined;
  const OR = [
    { skill: { in: skills } },
    ...['"user_request":', MASK, RECALL, USERS_NOTE].map((contains) => ({ detail: { contains } })),
  ];
  for (let last: string | undefined; ; ) {
    const where = { id: { gt: last }, sealed: null, OR };
    const records: CallRecord[] = await db.call.findMany({ where, orderBy: { id: "asc" }, take: BATCH });
    last = records.at(-1)?.id;
    if (!last) break;
    const rows = [];
    for (const record of records) {
      const whole = await wholeOf(services, record);
      const reach = versions.get(record.skill)?.get(record.version) ?? readPrivate(record);
      const { id, detail, sealed, isPrivate } = loggable(vault, record, whole, secrecyOf(whole, reach));
      rows.push({ id, detail, sealed, is_private: isPrivate, status: record.status });
    }
    await db.$executeRaw`
      UPDATE calls AS c SET detail = given.detail, sealed = given.sealed, is_private = given.is_private
      FROM json_populate_recordset(NULL::calls, ${JSON.stringify(rows)}::json) AS given
      WHERE c.id = given.id AND c.sealed IS NULL AND c.status = given.status`;
  }
  await db.sealedValue.deleteMany({ where: { scope: { in: ["answer", "marks"] } } });
  return skills;
}
