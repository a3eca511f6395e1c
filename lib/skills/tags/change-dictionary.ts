import type { Actor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { demandMember } from "@/lib/access/teams/membership";
import { nextRevision } from "@/lib/platform/change-feed";
import { type Fields, guardFields } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { readSetting, writeSetting } from "@/lib/platform/settings";
import { aliasesFrom, foldTags, TAG_ALIASES, type TagAliases } from "./dictionary";

export const MAX_TAG_ALIASES = 10_000;

function differing(one: TagAliases, other: TagAliases): Record<string, string> {
  return Object.fromEntries([...one].filter(([alias, tag]) => other.get(alias) !== tag));
}

/** Edits the dictionary and folds the skills' tags again. No version changes, so any edit can be undone. */
export function changeDictionary(
  platform: Platform,
  actor: Actor,
  { if_match, ...entry }: { action: `tag.${string}`; subject: string; if_match?: string | Fields },
  edit: (aliases: TagAliases) => TagAliases,
): Promise<{ skills: number }> {
  return commitChange(platform, actor, "skills", async ({ tx, revision, audit }) => {
    const old = aliasesFrom(await readSetting(tx, TAG_ALIASES));
    guardFields(say("subject.tags"), Object.fromEntries(old), if_match);
    const aliases = edit(old);
    if (aliases.size > MAX_TAG_ALIASES) {
      throw new Refusal(422, "tag.too_many_aliases", { max: MAX_TAG_ALIASES });
    }
    const [before, after] = [differing(old, aliases), differing(aliases, old)];
    const moved = Object.keys({ ...before, ...after });
    if (moved.length === 0) return { skills: 0 };
    audit({ ...entry, before, after });
    await nextRevision(tx, "settings");
    await writeSetting(tx, TAG_ALIASES, [...aliases]);

    const touched = await tx.skill.findMany({
      where: { writtenTags: { hasSome: moved } },
      select: { id: true, name: true, team: true, writtenTags: true },
    });
    for (const skill of touched) demandMember(actor, skill);
    const folded = touched.map(({ id, writtenTags }) => ({ id, tags: foldTags(aliases, writtenTags) }));
    await tx.$executeRaw`
      UPDATE skills SET tags = folded.tags, revision = ${revision}
      FROM json_to_recordset(${JSON.stringify(folded)}::json) AS folded(id uuid, tags text[])
      WHERE skills.id = folded.id`;
    return { skills: touched.length };
  });
}
