import { type Change, commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { sayAt } from "@/lib/platform/message";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { versionSchema } from "@/lib/skills/document";
import { requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { isOutdated, lineageAfter } from "@/lib/skills/lineage/lineage";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { moveChannel } from "@/lib/skills/move-channel";
import { storedDefinition } from "@/lib/skills/read-document";
import { demandStable, resolutionSchema } from "./catch-up";
import { advise } from "./checks/advise";
import { clearForRelease } from "./checks/clear-for-release";
import { placeVersion } from "./place-version";
import { replacedByFiles } from "./replaced-work";
import { restoreAccessFields, restoreAccessIfAsked } from "./restore-access";
import { warnOfTakenExamples } from "./routing/warn-of-taken-examples";

/** Publishing a version that has been stable before is a rollback. Any other is merged with stable's later changes. */
export const publishVersion = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: resolutionSchema.extend({ name: nameSchema, version: versionSchema, ...restoreAccessFields }),
  run: async (
    services: RuntimeServices,
    actor,
    { name, version, restore_access, if_match, ...resolution },
  ) => {
    const restoreAccess = (change: Change): Promise<unknown> =>
      restoreAccessIfAsked(change, { name, version, restore_access, if_match });
    const skill = await requireSkill(services.db, name);
    const row = await requireVersion(services.db, skill, { version });
    const channel = "stable" as const;
    const history = await readHistory(services.db, skill);
    if (!row.publishedAt || (!resolution.as_saved && isOutdated(history, row))) {
      const placed = await placeVersion(services, actor, {
        ...resolution,
        name: skill.name,
        channel,
        row,
        around: (change, store) => restoreAccess(change).then(store),
      });
      return { name: skill.name, version: placed.version.version, channel, warnings: placed.warnings };
    }
    const definition = storedDefinition(row);
    await clearForRelease(services, actor, definition, { isRollback: true });
    const warnings = [...(await warnOfTakenExamples(services, definition)), ...advise(services, definition)];
    const replaced = await replacedByFiles(services.db, history, lineageAfter(history, row), definition);
    if (replaced) warnings.unshift(sayAt("version", replaced));
    await commitChange(services, actor, "skills", async (change) => {
      await restoreAccess(change);
      const current = await requireSkill(change.tx, name);
      demandStable(current, resolution.stable);
      await moveChannel(change, current, channel, row);
    });
    return { name: skill.name, version, channel, warnings };
  },
});
