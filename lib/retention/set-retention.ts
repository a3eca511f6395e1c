import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { readSetting, writeSetting } from "@/lib/platform/settings";
import { RETENTION_DAYS, retentionSchema } from "./retention-days";

export const setRetention = verb({
  access: "settings:manage",
  input: retentionSchema.extend(ifMatchField),
  run: (platform: Platform, actor, { if_match, ...after }) =>
    commitChange(platform, actor, "settings", async ({ tx, audit }) => {
      const before = { retention_days: await readSetting(tx, RETENTION_DAYS) };
      guardFields(say("subject.setting"), before, if_match);
      if (before.retention_days === after.retention_days) return after;
      await writeSetting(tx, RETENTION_DAYS, after.retention_days);
      audit({ action: "setting.changed", subject: RETENTION_DAYS.key, before, after });
      return after;
    }),
});
