import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { HOUR_MS } from "@/lib/platform/time-range";
import { destinationOf, openWebhook, requireDestination, whichDestination } from "./destination";
import { newSigningSecret, type SigningSecrets } from "./signing-secrets";

export const rotateSecret = verb({
  access: "alerts:manage",
  input: whichDestination.extend({
    keep_old_hours: z.int().min(0).max(168).default(24).describe("For how long the old secret also signs."),
  }),
  run: (platform: Platform, actor, { name, keep_old_hours }) =>
    commitChange(platform, actor, "settings", async ({ tx, at, audit }) => {
      const before = await requireDestination(tx, name);
      if (before.type !== "webhook") throw new Refusal(409, "destination.no_secret", { name });
      const old = keep_old_hours > 0 ? openWebhook(platform, before).secrets?.current : undefined;
      const until = new Date(at.getTime() + keep_old_hours * HOUR_MS).toISOString();
      const secrets: SigningSecrets = {
        current: newSigningSecret(),
        old: old ? { secret: old, until } : undefined,
      };
      const row = await tx.alertDestination.update({
        where: { name },
        data: { sealedSecrets: platform.vault.seal(secrets) },
      });
      audit({ action: "alert.secret_rotated", subject: name, after: { keep_old_hours } });
      return { ...destinationOf(platform, row), secret: secrets.current };
    }),
});
