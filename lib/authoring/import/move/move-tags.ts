import type { Actor } from "@/lib/access/actor";
import { demand } from "@/lib/access/verb";
import { LIBRARY_PATH, TAGS_FILE } from "@/lib/formats/export/library";
import type { Note } from "@/lib/formats/import/entry";
import { say } from "@/lib/platform/message";
import { someOf } from "@/lib/platform/some-of";
import type { RuntimeServices } from "@/lib/runtime/services";
import { changeDictionary } from "@/lib/skills/tags/change-dictionary";
import { aliasesFrom, TAG_ALIASES, withMerged } from "@/lib/skills/tags/dictionary";

const source = `${LIBRARY_PATH}/${TAGS_FILE}`;

/** Takes an export's tag aliases, unless someone has edited this server's dictionary. */
export async function moveTags(
  services: RuntimeServices,
  actor: Actor,
  aliases: [string, string][],
  isDryRun: boolean,
): Promise<Note[]> {
  const present = aliasesFrom(services.settings.get(TAG_ALIASES));
  const missing = aliases.filter(([alias, tag]) => present.get(alias) !== tag);
  if (missing.length === 0) return [];
  const listed = someOf(missing.map(([alias, tag]) => `${alias} → ${tag}`));
  const edits = { action: { startsWith: "tag.", not: "tag.imported" } };
  if (await services.db.auditEvent.findFirst({ where: edits, select: { id: true } }))
    return [
      {
        source,
        ...say("move.own_dictionary", { aliases: listed }),
      },
    ];
  demand(actor, "skills:publish");
  if (!isDryRun) {
    await changeDictionary(services, actor, { action: "tag.imported", subject: source }, (old) =>
      missing.reduce((next, [alias, tag]) => withMerged(next, [alias], tag), old),
    );
  }
  return [{ source, ...say("move.aliases_added", { aliases: listed }) }];
}
