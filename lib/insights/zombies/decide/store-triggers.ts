import type { Change } from "@/lib/access/commit-change";
import type { Channel, SkillDefinition } from "@/lib/skills/document";
import type { VersionRow } from "@/lib/skills/find-skill";
import { lineageAfter, type Version, versionIn } from "@/lib/skills/lineage/lineage";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { moveChannel } from "@/lib/skills/move-channel";
import { storeVersions } from "@/lib/skills/store-version";
import { rewrites, type WorkingCopy } from "./working-copy";

/** Gives each channel whose triggers have changed a version of its own, so that no draft goes live unasked. */
export async function storeTriggers(change: Change, copy: WorkingCopy): Promise<void> {
  const { actor, audit } = change;
  const source = actor.kind === "user" ? "console" : "api";
  const history = await readHistory(change.tx, copy.row);
  const store = async (channel: Channel): Promise<VersionRow | undefined> => {
    if (!rewrites(copy, channel)) return undefined;
    const definition = copy.versions[channel] as SkillDefinition;
    const lineage = lineageAfter(history, versionIn(history, copy.row[channel]?.version) as Version);
    return (await storeVersions(change, [{ history, definition, source, lineage }]))[0];
  };
  // In this order, so that the draft still has the highest number.
  const [stable, staging, draft] = [await store("stable"), await store("staging"), await store("draft")];

  let skill = draft ? await moveChannel(change, copy.row, "draft", draft) : copy.row;
  if (staging && stable) {
    // Both move in one statement, or a rollout would be opened for the pair in between.
    audit({
      action: "skill.staged",
      subject: skill.name,
      before: { version: skill.staging?.version, trigger: copy.stored.staging?.trigger },
      after: { version: staging.version, trigger: copy.versions.staging?.trigger },
    });
    skill = { ...skill, stagingId: staging.id, staging };
  } else if (staging) await moveChannel(change, skill, "staging", staging);
  if (stable) await moveChannel(change, skill, "stable", stable);
}
