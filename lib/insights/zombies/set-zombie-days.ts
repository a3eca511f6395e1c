import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import { readSetting, writeSetting } from "@/lib/platform/settings";
import type { RoutingServices } from "@/lib/routing/services";
import { ZOMBIE_DAYS, zombieDaysSchema } from "./zombie-rule";

export const setZombieDays = verb({
  access: "settings:manage",
  input: z.object({ zombie_days: zombieDaysSchema, ...ifMatchField }),
  run: (services: RoutingServices, actor, { if_match, ...after }) =>
    commitChange(services, actor, "settings", async ({ tx, audit }) => {
      const before = { zombie_days: await readSetting(tx, ZOMBIE_DAYS) };
      guardFields(say("subject.setting"), before, if_match);
      await writeSetting(tx, ZOMBIE_DAYS, after.zombie_days);
      audit({ action: "setting.changed", subject: ZOMBIE_DAYS.key, before, after });
      return after;
    }),
});
