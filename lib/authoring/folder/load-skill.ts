import { isDeepStrictEqual } from "node:util";
import type { Change } from "@/lib/access/commit-change";
import type { AccessPlan } from "@/lib/authoring/file-access/plan-access";
import { writeReadings } from "@/lib/authoring/file-access/readings";
import { undeclaredImports } from "@/lib/authoring/packages/check-packages";
import { noteFollowed } from "@/lib/authoring/shared/shared-update";
import { storeSkills } from "@/lib/authoring/store-skill";
import { inWords } from "@/lib/platform/message";
import { describeProblems } from "@/lib/platform/refusal";
import { readSetting } from "@/lib/platform/settings";
import type { RuntimeServices } from "@/lib/runtime/services";
import { changeAccess } from "@/lib/skills/change-access";
import type { SkillDocument } from "@/lib/skills/document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { type Candidate, pinReading } from "./candidate";
import { type Arrival, decideArrival } from "./decide-arrival";
import { type FolderRecord, type FolderRow, isRecorded, writeRecord } from "./folder-record";
import { judgePackages, withPackages } from "./judge-packages";
import { judgePython } from "./judge-python";
import { judgeByTests, judgeSkill } from "./judge-skill";
import { planFolderAccess } from "./plan-folder-access";
import { readStanding, type Standing, sourceOf } from "./standing";

export type Write = (change: Change) => Promise<void>;

const SHARED_MOVED: Arrival = { outcome: "waiting", messages: [inWords("folder.shared_changed")] };

async function pinsAreOutdated(
  { tx }: Change,
  candidate: Candidate,
  tested: SkillDocument,
): Promise<boolean> {
  if (!tested.shared_files) return false;
  const now = pinReading(candidate.read(), await readSetting(tx, SHARED_FILES));
  return now.ok && !isDeepStrictEqual(now.document.shared_files, tested.shared_files);
}

/** Gives the version that holds the document, if one does. */
async function storeArrival(
  change: Change,
  standing: Standing,
  { channel, outcome }: Arrival,
  path: string,
  document: SkillDocument,
): Promise<string | undefined> {
  const { skill, ownDraft, equal } = standing;
  if (skill && ownDraft && ownDraft !== equal && outcome === "published") {
    await change.tx.skill.update({
      where: { id: skill.id },
      data: { draftId: null, revision: change.revision },
    });
    change.audit({
      action: "skill.draft_discarded",
      subject: skill.name,
      before: { version: ownDraft.version },
    });
  }
  if (!channel) return undefined;
  const [stored] = await storeSkills(change, [{ document, channel, source: sourceOf(path) }]);
  if (channel === "stable" && document.shared_files) await noteFollowed(change, document);
  return stored?.version;
}

/**
 * Checks and tests one folder's skill, and gives the write that stores the result, if anything would change.
 * The write decides again, since an operator or another replica may have acted meanwhile.
 */
export async function loadSkill(
  services: RuntimeServices,
  candidate: Candidate,
  row: FolderRow | undefined,
  retest: boolean,
): Promise<Write | undefined> {
  const { path, digest, rivalry } = candidate;
  const reading = pinReading(candidate.read(), services.settings.get(SHARED_FILES));
  const rivalNotes = rivalry ? [rivalry.message] : [];
  if (!reading.ok || rivalry?.lost) {
    const record: FolderRecord = reading.ok
      ? {
          path,
          digest,
          skill: reading.document.name,
          version: null,
          outcome: "duplicate",
          messages: rivalNotes,
        }
      : {
          path,
          digest,
          skill: row?.skill ?? null,
          version: row?.version ?? null,
          outcome: "broken",
          messages: [reading.reason],
        };
    return isRecorded(row, record) ? undefined : (change) => writeRecord(change, record);
  }

  const judged = judgeSkill(services, reading);
  const willRun = async (locked: SkillDocument): Promise<boolean> =>
    decideArrival(await readStanding(services.db, path, locked), locked, digest, judged).channel === "stable";
  const { document, verdict: ofPackages } =
    judged.outcome === "refused"
      ? { document: reading.document }
      : await judgePackages(services, reading.document, sourceOf(path), willRun);
  const { stamp } = reading;
  const warnings = [
    ...reading.warnings,
    ...undeclaredImports(document).map((each) => describeProblems([each])),
  ];
  const { name, allowed_agents, allowed_roles } = document;
  const file = { name, digest, source: sourceOf(path), stamp, allowed_agents, allowed_roles };
  const recordOf = (
    standing: Standing,
    { outcome, messages, staysBehind }: Arrival,
    access: AccessPlan,
    stored?: string,
  ): FolderRecord => {
    const earlier = standing.row?.skill === document.name ? standing.row.version : null;
    const version =
      stored ?? (outcome === "refused" || staysBehind ? earlier : (standing.equal?.version ?? earlier));
    const notes = [...messages, ...rivalNotes, ...access.notes, ...warnings];
    return { path, digest, skill: document.name, version, outcome, messages: notes };
  };

  let verdict = withPackages(await judgePython(services, reading.document, judged), ofPackages);
  const seen = await readStanding(services.db, path, document);
  const isTested = decideArrival(seen, document, digest, verdict).channel === "stable";
  if (isTested) {
    if (!retest && row?.digest === digest && row.outcome === "failing" && !seen.isNews) return undefined;
    verdict = await judgeByTests(services, document);
  }
  const expected = decideArrival(seen, document, digest, verdict);
  if (!expected.channel) {
    const access = await planFolderAccess(services.db, seen, expected, file);
    if (!access.reading && isRecorded(seen.row, recordOf(seen, expected, access))) return undefined;
  }

  return async (change) => {
    const standing = await readStanding(change.tx, path, document);
    const isOutdated = await pinsAreOutdated(change, candidate, document);
    const arrival = isOutdated ? SHARED_MOVED : decideArrival(standing, document, digest, verdict);
    // What held it back went away meanwhile. It waits as a draft for the next look, which runs its tests.
    if (arrival.channel === "stable" && !isTested)
      Object.assign(arrival, { channel: "draft", outcome: "waiting" });
    const access = await planFolderAccess(change.tx, standing, arrival, file);
    // Access belongs to the skill, so a revocation holds even where the version is kept back.
    if (standing.skill && access.applied) await changeAccess(change, standing.skill, access.applied.lists);
    const stored = await storeArrival(change, standing, arrival, path, document);
    if (access.reading) await writeReadings(change, "folder", [{ name, reading: access.reading }]);
    await writeRecord(change, recordOf(standing, arrival, access, stored));
  };
}
