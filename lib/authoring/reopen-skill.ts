import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { versionSchema } from "@/lib/skills/document";
import { requireSkill } from "@/lib/skills/find-skill";
import {
  alsoBuiltOn,
  caughtUp,
  type History,
  isWaiting,
  type Lineage,
  lineageAfter,
  lineageSchema,
  mergeBaseOf,
  type Version,
  versionIn,
} from "@/lib/skills/lineage/lineage";
import type { Merge } from "@/lib/skills/lineage/merge-in-turn";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { readAsBuiltOn, readDefinition, readMerge } from "@/lib/skills/lineage/read-merge";
import { type OpenedSkill, openVersion } from "./open-skill";

/** `lineage` is that of the unsaved edit, once it has all of `merges`. */
export type Reopened = { opened: OpenedSkill; merges: Merge[]; lineage: Lineage };

/** What someone's waiting version changed, measured from the last version that both edits hold. */
async function readTheirs(db: Transaction, history: History, mine: Lineage, theirs: Version): Promise<Merge> {
  const { version, createdBy } = theirs;
  const lineage = lineageAfter(history, theirs);
  const shared = caughtUp(history, lineage).builtOn.findLast(
    (each) => each !== version && mine.builtOn.includes(each),
  );
  return {
    version,
    why: inWords("version.saved_by", { createdBy, version }),
    base: await readAsBuiltOn(db, history, shared ?? mergeBaseOf(history, lineage), lineage.baseVersion),
    theirs: await readDefinition(db, history, version),
  };
}

/** What others have published and saved since the editor opened a skill. */
export const reopenSkill = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: z.object({
    name: nameSchema,
    lineage: lineageSchema,
    /** The versions that the editor had as `shown` and `latest`. */
    shown: versionSchema,
    latest: versionSchema,
  }),
  run: async ({ db }: Platform, _actor, { name, lineage, shown, latest }): Promise<Reopened> => {
    const history = await readHistory(db, await requireSkill(db, name));
    const opened = await openVersion(db, history);
    const published = await readMerge(db, history, lineage, "Your edit");
    const merges = published ? [published] : [];
    const mine = caughtUp(history, lineage);
    const theirs = versionIn(history, opened.latest.version) as Version;
    if (isWaiting(history, theirs) && ![shown, latest].includes(theirs.version)) {
      merges.push(await readTheirs(db, history, mine, theirs));
      return { opened, merges, lineage: alsoBuiltOn(mine, opened.lineage.builtOn) };
    }
    return {
      opened: shown === latest ? opened : await openVersion(db, history, shown),
      merges,
      lineage: mine,
    };
  },
});
