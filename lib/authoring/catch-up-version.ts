import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { versionSchema } from "@/lib/skills/document";
import { requireSkill, requireVersion } from "@/lib/skills/find-skill";
import { resolutionSchema } from "./catch-up";
import { placeVersion } from "./place-version";

/** Makes a stored version the draft, or stages it, merged with what stable has got since it was made. */
export const catchUpVersion = verb({
  access: "skills:edit",
  scope: { skill: "name" },
  input: resolutionSchema.extend({
    name: nameSchema,
    version: versionSchema,
    channel: z.enum(["draft", "staging"]).default("draft"),
  }),
  run: async (services: RuntimeServices, actor, { name: asked, version, channel, ...resolution }) => {
    const skill = await requireSkill(services.db, asked);
    const { name } = skill;
    const row = await requireVersion(services.db, skill, { version });
    const placed = await placeVersion(services, actor, { ...resolution, name, channel, row });
    return { name, version: placed.version.version, channel, warnings: placed.warnings };
  },
});
