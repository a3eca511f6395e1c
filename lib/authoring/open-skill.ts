import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import type { SkillState } from "@/lib/skills/document";
import { type Channels, channelsOf, etagOf, requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { documentOf, getSkill } from "@/lib/skills/get-skill";
import { latestChannel } from "@/lib/skills/lineage/latest-channel";
import { caughtUp, type History, isWaiting, type Lineage, lineageAfter } from "@/lib/skills/lineage/lineage";
import { type Merge, mergeInTurn } from "@/lib/skills/lineage/merge-in-turn";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { readMerge } from "@/lib/skills/lineage/read-merge";
import type { Verdict } from "@/lib/skills/lineage/verdict";
import { definitionOf, storedDefinition } from "@/lib/skills/read-document";
import { replacedByFiles } from "./replaced-work";

type Stored = ReturnType<typeof documentOf>;

export type OpenedSkill = {
  etag: string;
  team: string;
  shared_with: string[];
  state: SkillState;
  channels: Channels;
  /** The draft if there is one, else a staged version that is newer than stable, else stable. Saving replaces this. */
  latest: Stored;
  stable?: Stored;
  /** The version that was asked for, else the latest. The fields below are about this one. */
  shown: Stored;
  verdict: Verdict | null;
  /** Whether it is the draft or in staging. */
  isWaiting: boolean;
  /** It has a verdict, and is shown only because the skill has nothing else. */
  isUnchosen: boolean;
  /** What stable has got since it was made. */
  behind?: Merge;
  /** Whose published work it replaces, if it is a folder's draft. */
  replaces?: string;
  /** Of an edit of it, once `behind` has been merged or declined. */
  lineage: Lineage;
};

/** The tag is that of `history`, so a change since that was read makes the next save a conflict. */
export async function openVersion(db: Transaction, history: History, version?: string): Promise<OpenedSkill> {
  const { skill } = history;
  const channels = channelsOf(skill);
  const latest = await requireVersion(db, skill, { version: channels[latestChannel(skill)] ?? undefined });
  const read = async (wanted: string): Promise<typeof latest> =>
    wanted === latest.version ? latest : requireVersion(db, skill, { version: wanted });
  const shown = await read(version ?? latest.version);
  const lineage = lineageAfter(history, shown);
  const waits = isWaiting(history, shown);
  const behind = await readMerge(db, history, lineage, shown.version);
  const { merged } = mergeInTurn(storedDefinition(shown), behind ? [behind] : []);
  return {
    etag: etagOf(skill),
    team: skill.team,
    shared_with: skill.sharedWith,
    state: skill.state,
    channels,
    latest: documentOf(skill, latest),
    stable: channels.stable ? documentOf(skill, await read(channels.stable)) : undefined,
    shown: documentOf(skill, shown),
    verdict: shown.verdict,
    isWaiting: waits,
    isUnchosen: shown.verdict !== null && !version && !waits,
    behind,
    replaces: (await replacedByFiles(db, history, lineage, definitionOf(merged)))?.message,
    lineage: caughtUp(history, lineage),
  };
}

/** The versions of a skill that the editor shows and compares with. */
export const openSkill = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: getSkill.input.pick({ name: true, version: true }),
  run: async ({ db }: Platform, _actor, { name, version }): Promise<OpenedSkill> =>
    openVersion(db, await readHistory(db, await requireSkill(db, name)), version),
});
