import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { inWaves } from "@/lib/authoring/folder/in-waves";
import { judgePackages } from "@/lib/authoring/folder/judge-packages";
import { judgeByTests, judgeSkill, type Verdict } from "@/lib/authoring/folder/judge-skill";
import type { LoadOptions } from "@/lib/authoring/folder/load-skills";
import { holdsOfWork, sourceOf } from "@/lib/authoring/folder/standing";
import { storeSkills } from "@/lib/authoring/store-skill";
import { sameJson } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { readSetting } from "@/lib/platform/settings";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { repinShared } from "@/lib/skills/code/pin-shared";
import type { SkillDefinition } from "@/lib/skills/document";
import { findSkill, requireVersion, type SkillRow, type VersionRow } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { digestOf } from "@/lib/skills/store-version";
import { isOwed, isRolledBack, noteFollowed, SETTLED, type UpdateRow } from "./shared-update";

const ACTOR = systemActor("shared files");
const MAX_MESSAGES = 3;
const MAX_MESSAGE_LENGTH = 500;
const NOT_OWED: Verdict = { outcome: "superseded", messages: [] };

/** `document` is the stable version with the library's files. */
type Due = { update: UpdateRow; skill: SkillRow; stable: VersionRow; document: SkillDefinition };

/** Undefined when there is nothing new to say or do. */
async function judgeUpdate(
  services: RuntimeServices,
  { update, skill, stable, document }: Due,
  retest: boolean,
): Promise<Verdict | undefined> {
  const { db } = services;
  const digest = digestOf(document);
  if (digest === stable.digest || !isOwed(update, storedDefinition(stable))) return NOT_OWED;
  if (await isRolledBack(db, stable, update)) return NOT_OWED;
  // Its folder brings the new version, or says why not.
  const folders = await db.skillFolder.findMany({ where: { skill: skill.name } });
  if (folders.some(({ path }) => sourceOf(path) === stable.source)) return undefined;
  if (skill.state === "archived") return { outcome: "waiting", messages: [inWords("hidden.archived")] };

  const where = { skillId: skill.id };
  const versions = await db.skillVersion.findMany({
    where,
    omit: { document: true },
    orderBy: { id: "asc" },
  });
  const holds = holdsOfWork(skill, versions);
  if (holds.length > 0) return { outcome: "held", messages: holds };
  // Someone has made this very version, and has not let it through.
  if (versions.some((version) => version.digest === digest && !version.publishedAt)) return NOT_OWED;

  const verdict = judgeSkill(services, { ok: true, document, warnings: [] });
  if (verdict.outcome !== "published") return verdict;
  return update.outcome === "failing" && !retest ? undefined : judgeByTests(services, document);
}

async function settle(services: RuntimeServices, due: Due, verdict: Verdict): Promise<void> {
  const { update, skill, stable, document } = due;
  const { outcome } = verdict;
  const messages = verdict.messages
    .slice(0, MAX_MESSAGES)
    .map((text) => storable(shorten(text, MAX_MESSAGE_LENGTH)));
  if (outcome === update.outcome && sameJson(messages, update.messages)) return;
  await commitChange(services, ACTOR, "skills", async (change) => {
    const { tx } = change;
    // Whoever changed the skill or the files meanwhile has caused another look.
    if ((await findSkill(tx, skill.name))?.revision !== skill.revision) return;
    if (digestOf(repinShared(document, await readSetting(tx, SHARED_FILES))) !== digestOf(document)) return;
    if (outcome !== "published") {
      await tx.sharedUpdate.update({ where: { skill: skill.name }, data: { outcome, messages } });
      return;
    }
    // It keeps its source, so that a folder or an import does not take it for someone else's edit.
    await storeSkills(change, [{ document, channel: "stable", source: stable.source }]);
    await noteFollowed(change, document);
  });
}

/** Publishes the versions that skills are owed since `_shared` changed, where their tests pass and nothing holds them. */
export async function followShared(
  services: RuntimeServices,
  { retest = false, signal }: LoadOptions = {},
): Promise<void> {
  const { db } = services;
  const updates = await db.sharedUpdate.findMany({
    where: { outcome: { notIn: SETTLED } },
    orderBy: { skill: "asc" },
  });
  if (updates.length === 0) return;
  const library = await readSetting(db, SHARED_FILES);
  const all: Due[] = [];
  for (const update of updates) {
    const skill = await findSkill(db, update.skill);
    if (!skill?.stable) continue;
    const stable = await requireVersion(db, skill);
    all.push({ update, skill, stable, document: repinShared(storedDefinition(stable), library) });
  }
  for (const due of inWaves(all, ({ document }) => document).flat()) {
    if (signal?.aborted) return;
    // The new files may import a package that the old ones did not.
    const { document, verdict: ofPackages } = await judgePackages(
      services,
      due.document,
      due.stable.source,
      async () => true,
    );
    const verdict = ofPackages ?? (await judgeUpdate(services, { ...due, document }, retest));
    if (verdict) await settle(services, { ...due, document }, verdict);
  }
}
