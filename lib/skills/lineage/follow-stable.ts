import { isDeepStrictEqual } from "node:util";
import type { Change } from "@/lib/access/commit-change";
import { changesOnlyWording } from "@/lib/skills/field-classes";
import { type SkillRow, type VersionRow, withChannels } from "@/lib/skills/find-skill";
import { digestOf, storeVersions } from "@/lib/skills/store-version";
import { caughtUp, type History, lineageAfter, versionIn } from "./lineage";
import { mergeCleanly } from "./merge-cleanly";
import type { Merge } from "./merge-in-turn";
import { readHistories } from "./read-history";
import { readDefinition, readMerge } from "./read-merge";

/** The source of a version that Skillyard merged. */
export const MERGE_SOURCE = "merge";

export type Restaging = { skill: SkillRow; target: VersionRow };

/** No test runs inside a transaction, so the staged version's last run of them must still hold. */
function needsNoTests({ base, theirs }: Merge): boolean {
  return changesOnlyWording(base, theirs) && isDeepStrictEqual(base.tests, theirs.tests);
}

/** Gives the version that is to take its place, if any. */
async function follow(
  change: Change,
  history: History,
  channel: "draft" | "staging",
): Promise<VersionRow | undefined> {
  const { tx } = change;
  const { skill } = history;
  const waiting = versionIn(history, skill[channel]?.version);
  if (!waiting) return undefined;
  const lineage = lineageAfter(history, waiting);
  const merge = await readMerge(tx, history, lineage, waiting.version);
  const definition = merge && mergeCleanly(await readDefinition(tx, history, waiting.version), merge);
  if (!merge || !definition) return undefined;

  const digest = digestOf(definition);
  if (digest === digestOf(merge.theirs)) {
    // Stable has all that it changed.
    await tx.skill.update({ where: { id: skill.id }, data: { [`${channel}Id`]: null } });
    skill[`${channel}Id`] = null;
    return undefined;
  }
  const isAsItWas = digest === waiting.digest;
  if (!isAsItWas && (channel === "draft" || !needsNoTests(merge))) return undefined;
  const save = { history, definition, source: MERGE_SOURCE, lineage: caughtUp(history, lineage) };
  const [stored] = await storeVersions(change, [save]);
  return isAsItWas ? undefined : stored;
}

/**
 * After stable has moved in these skills, brings their waiting versions up to date where that needs no person.
 * Gives the merged versions to stage. Whatever else waits is now outdated.
 */
export async function followStable(change: Change, skillIds: string[]): Promise<Restaging[]> {
  if (skillIds.length === 0) return [];
  const skills = await change.tx.skill.findMany({
    where: { id: { in: skillIds }, OR: [{ draftId: { not: null } }, { stagingId: { not: null } }] },
    include: withChannels,
  });
  const restagings: Restaging[] = [];
  for (const history of await readHistories(change.tx, skills)) {
    await follow(change, history, "draft");
    const target = await follow(change, history, "staging");
    if (target) restagings.push({ skill: history.skill, target });
  }
  return restagings;
}
