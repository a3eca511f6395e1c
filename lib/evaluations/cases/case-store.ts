import { uniqBy } from "es-toolkit";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { TRANSACTION_LIMITS, writeAudit } from "@/lib/access/commit-change";
import { demandMember, homeTeam, teamForNew } from "@/lib/access/teams/membership";
import type { Prisma } from "@/lib/platform/database/db";
import { sameJson } from "@/lib/platform/json";
import { keyedHash } from "@/lib/platform/keyed-hash";
import type { Platform } from "@/lib/platform/platform";
import type { RoutingServices } from "@/lib/routing/services";
import {
  type Case,
  identityOf,
  isUsersWords,
  type KnownCase,
  knownCaseSchema,
  type Origin,
  subjectOf,
} from "./case";

export const storedCaseSchema = knownCaseSchema.extend({
  id: z.string(),
  created_at: z.string(),
  created_by: z.string(),
});

export type StoredCase = z.output<typeof storedCaseSchema>;

export const addedSchema = z.object({
  added: z.int(),
  changed: z.int().describe("Requests that were stored already, with another answer."),
  unchanged: z.int(),
  ids: z.array(z.string()),
});

export type Added = z.output<typeof addedSchema>;

/** Leaves out those that were sealed under another secret. */
export async function readCases(
  { db, vault }: Platform,
  query: Pick<Prisma.EvaluationCaseFindManyArgs, "where" | "skip" | "take">,
): Promise<StoredCase[]> {
  const rows = await db.evaluationCase.findMany({ ...query, orderBy: { id: "desc" } });
  return rows.flatMap(({ id, origin, isModelLabelled, sealedCase, createdAt, createdBy }) => {
    const opened = vault.open<Case>(sealedCase);
    const about = { origin: origin as Origin, model_labelled: isModelLabelled };
    return opened
      ? { id, ...opened, ...about, created_at: createdAt.toISOString(), created_by: createdBy }
      : [];
  });
}

function bare({ request, messages, skill, not_skill, input }: Case): Case {
  return { request, messages, skill, ...(not_skill && { not_skill }), ...(input && { input }) };
}

/** A team stores a request once. A later answer replaces the earlier, but a model's never replaces any. */
export async function storeCases(
  services: RoutingServices,
  actor: Actor,
  cases: KnownCase[],
): Promise<Added> {
  const { db, vault, now, catalogue, fingerprintKey } = services;
  const at = now();
  const teamOf = (key: string | null): string => {
    const skill = catalogue.find(key ?? "");
    if (skill) demandMember(actor, skill);
    return skill?.team ?? teamForNew(actor, homeTeam(actor) ?? actor.teams[0]);
  };
  const wanted = uniqBy(cases.toReversed(), identityOf)
    .reverse()
    .map((each) => ({
      each,
      requestKey: keyedHash(fingerprintKey, teamOf(subjectOf(each)) + identityOf(each)),
    }));
  const where = { requestKey: { in: wanted.map(({ requestKey }) => requestKey) } };
  const columnsOf = (each: KnownCase): Omit<Prisma.EvaluationCaseCreateManyInput, "requestKey"> => ({
    skillKey: subjectOf(each),
    team: teamOf(subjectOf(each)),
    origin: each.origin,
    isModelLabelled: each.model_labelled,
    sealedCase: vault.seal(bare(each)),
    createdAt: at,
    createdBy: actor.name,
  });
  return db.$transaction(async (tx) => {
    const { count: added } = await tx.evaluationCase.createMany({
      data: wanted.map(({ each, requestKey }) => ({ requestKey, ...columnsOf(each) })),
      skipDuplicates: true,
    });
    const rows = new Map((await tx.evaluationCase.findMany({ where })).map((row) => [row.requestKey, row]));
    let changed = 0;
    for (const { each, requestKey } of wanted) {
      const row = rows.get(requestKey);
      if (!row || each.model_labelled) continue;
      if (!row.isModelLabelled && sameJson(vault.open(row.sealedCase), bare(each))) continue;
      // Its skill may have gone to another team since.
      teamOf(row.skillKey);
      // A user's words stay theirs whoever corrects the answer, so that no proposal quotes them.
      const origin = isUsersWords({ ...each, origin: row.origin as Origin }) ? row.origin : each.origin;
      await tx.evaluationCase.update({ where: { id: row.id }, data: { ...columnsOf(each), origin } });
      changed++;
    }
    if (added + changed > 0)
      await writeAudit(tx, actor, at, [
        { action: "cases.added", subject: "cases", after: { added, changed } },
      ]);
    const ids = wanted.flatMap(({ requestKey }) => rows.get(requestKey)?.id ?? []);
    return { added, changed, unchanged: cases.length - added - changed, ids };
  }, TRANSACTION_LIMITS);
}
