import type { Transaction } from "@/lib/platform/database/db";
import { type JsonObject, sameJson } from "@/lib/platform/json";
import { inWords, type Message, say } from "@/lib/platform/message";
import { someOf } from "@/lib/platform/some-of";
import type { SkillDefinition } from "@/lib/skills/document";
import { type History, isWaiting, type Lineage, versionIn } from "@/lib/skills/lineage/lineage";
import { readDefinition } from "@/lib/skills/lineage/read-merge";
import { mergeEdits } from "@/lib/skills/merge-edits";
import { isFromFolder } from "./folder/standing";

/** In plain words, what stable has got since the version `since` that the definition lacks. */
export async function replacedSince(
  db: Transaction,
  history: History,
  since: string | null,
  definition: SkillDefinition,
): Promise<Message | undefined> {
  const stable = versionIn(history, history.skill.stable?.version);
  if (!stable || stable.version === since) return undefined;
  const mine = definition as JsonObject;
  const base = (await readDefinition(db, history, since)) as JsonObject;
  const theirs = (await readDefinition(db, history, stable.version)) as JsonObject;
  const both = mergeEdits({ base, mine, theirs }, () => "theirs") as JsonObject;
  const fields = Object.keys({ ...mine, ...both }).filter((field) => !sameJson(mine[field], both[field]));
  if (fields.length === 0) return undefined;

  const after = versionIn(history, since)?.id ?? "";
  const published = history.versions.filter(
    ({ id, publishedAt, verdict }) => id > after && id <= stable.id && publishedAt && !verdict,
  );
  const changes: string[] = [];
  let earlier = base;
  for (const { createdBy, version } of published) {
    const later = (await readDefinition(db, history, version)) as JsonObject;
    if (fields.some((field) => !sameJson(earlier[field], later[field])))
      changes.push(inWords("subject.change", { createdBy, version }));
    earlier = later;
  }
  return say("advice.replaces_work", {
    hasChanges: changes.length > 0,
    changes: someOf(changes.reverse(), 3),
    stable: stable.version,
    names: fields,
  });
}

/** A folder's draft is not merged with the work that held it back, so releasing it, or an edit of it, replaces that. */
export async function replacedByFiles(
  db: Transaction,
  history: History,
  { builtOn }: Lineage,
  definition: SkillDefinition,
): Promise<Message | undefined> {
  const brought = history.versions.filter(isFromFolder);
  const holdsFiles = brought.some(
    (each) => builtOn.includes(each.version) && (!each.publishedAt || isWaiting(history, each)),
  );
  if (!holdsFiles) return undefined;
  const followed = brought.findLast(({ publishedAt }) => publishedAt);
  return replacedSince(db, history, followed?.version ?? null, definition);
}
