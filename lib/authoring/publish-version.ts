import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { versionSchema } from "@/lib/skills/document";
import { requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { moveChannel } from "@/lib/skills/move-channel";
import { storedDefinition } from "@/lib/skills/read-document";
import { advise } from "./checks/advise";
import { clearForRelease } from "./checks/clear-for-release";
import { restoreAccessFields, restoreAccessIfAsked } from "./restore-access";
import { warnOfTakenExamples } from "./routing/warn-of-taken-examples";

/** Publishing a version that has been stable before is a rollback. */
export const publishVersion = verb({
  access: "skills:publish",
  input: z.object({ name: nameSchema, version: versionSchema, ...restoreAccessFields }),
  run: async (services: RuntimeServices, actor, { name, version, ...access }) => {
    const skill = await requireSkill(services.db, name);
    const row = await requireVersion(services.db, skill, { version });
    const definition = storedDefinition(row);
    await clearForRelease(services, actor, definition, { isRollback: row.publishedAt !== null });
    const warnings = [...(await warnOfTakenExamples(services, definition)), ...advise(services, definition)];
    await commitChange(services, actor, "skills", async (change) => {
      await restoreAccessIfAsked(change, { name, version, ...access });
      await moveChannel(change, await requireSkill(change.tx, name), "stable", row);
    });
    return { name: skill.name, version, channel: "stable" as const, warnings };
  },
});
