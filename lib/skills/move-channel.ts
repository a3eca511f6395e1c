import type { Change } from "@/lib/access/commit-change";
import type { JsonObject } from "@/lib/platform/json";
import { readSetting } from "@/lib/platform/settings";
import { shorten } from "@/lib/platform/text";
import type { Channel, SkillDefinition } from "./document";
import { ownEffect } from "./effect";
import { requireSkill, type SkillRow, type VersionRow } from "./find-skill";
import { storedDefinition } from "./read-document";
import { followChannels } from "./rollouts/follow-channels";
import { aliasesFrom, foldTags, plainSpelling, TAG_ALIASES, type TagAliases } from "./tags/dictionary";

const MAX_AUDITED_FILE = 20_000;

export type ChannelMove = { skill: SkillRow; channel: Channel; target: VersionRow };

function listedFields(definition: SkillDefinition, aliases: TagAliases): Partial<SkillRow> {
  const { description, tags, owner } = definition;
  const writtenTags = tags.map(plainSpelling);
  return { description, writtenTags, tags: foldTags(aliases, tags), owner, effect: ownEffect(definition) };
}

function audited(row: VersionRow): object {
  const definition = storedDefinition(row);
  const files: JsonObject = Object.fromEntries(
    Object.entries(definition.files).map(([path, content]) => [
      path,
      typeof content === "string" ? shorten(content, MAX_AUDITED_FILE) : "(binary)",
    ]),
  );
  return { version: row.version, ...definition, files };
}

function actionName(channel: Channel, target: VersionRow, previous?: VersionRow): `skill.${string}` {
  if (channel === "draft") return "skill.draft_saved";
  if (channel === "staging") return "skill.staged";
  return target.publishedAt && previous && previous.id > target.id ? "skill.rolled_back" : "skill.published";
}

/** The version leaves the channels below its new one, where it no longer waits. */
function afterMove({ skill, channel, target }: ChannelMove, aliases: TagAliases): SkillRow {
  return {
    ...skill,
    ...(channel !== "draft" && skill.draftId === target.id && { draftId: null }),
    ...(channel === "stable" && skill.stagingId === target.id && { stagingId: null }),
    ...((channel === "stable" || !skill.stableId) && listedFields(storedDefinition(target), aliases)),
    [`${channel}Id`]: target.id,
  };
}

/** Points channels at versions, with the same few statements for one skill as for hundreds. */
export async function moveChannels(change: Change, wanted: ChannelMove[]): Promise<void> {
  const { tx, at, revision, audit } = change;
  const moves = wanted.filter(({ skill, channel, target }) => skill[`${channel}Id`] !== target.id);
  if (moves.length === 0) return;

  const previousId = ({ skill, channel }: ChannelMove): string | null =>
    skill[`${channel}Id`] ?? skill.stableId;
  const replaced = await tx.skillVersion.findMany({
    where: { id: { in: moves.flatMap((move) => previousId(move) ?? []) } },
  });
  for (const move of moves) {
    const previous = replaced.find(({ id }) => id === previousId(move));
    audit({
      action: actionName(move.channel, move.target, previous),
      subject: move.skill.name,
      before: previous && audited(previous),
      after: audited(move.target),
    });
  }

  const published = moves.flatMap(({ channel, target }) => (channel === "stable" ? target.id : []));
  await tx.skillVersion.updateMany({ where: { id: { in: published } }, data: { publishedAt: at } });
  const aliases = aliasesFrom(await readSetting(tx, TAG_ALIASES));
  await tx.$executeRaw`
    UPDATE skills SET draft_id = m."draftId", staging_id = m."stagingId", stable_id = m."stableId",
      description = m.description, tags = m.tags, written_tags = m."writtenTags", owner = m.owner, effect = m.effect,
      live_since = COALESCE(live_since, CASE WHEN m."stableId" IS NOT NULL THEN ${at}::timestamptz END),
      revision = ${revision}, updated_at = ${at}
    FROM json_to_recordset(${JSON.stringify(moves.map((move) => afterMove(move, aliases)))}::json) AS m(
      id uuid, "draftId" uuid, "stagingId" uuid, "stableId" uuid,
      description text, tags text[], "writtenTags" text[], owner text, effect text)
    WHERE skills.id = m.id`;
  await followChannels(
    change,
    moves.map(({ skill }) => skill.id),
  );
}

export async function moveChannel(
  change: Change,
  skill: SkillRow,
  channel: Channel,
  target: VersionRow,
): Promise<SkillRow> {
  await moveChannels(change, [{ skill, channel, target }]);
  return requireSkill(change.tx, skill.name);
}
