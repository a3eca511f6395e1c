import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { ifMatchField } from "@/lib/platform/guard-fields";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { changeDictionary } from "./change-dictionary";
import { tagSchema } from "./merge-tags";

export const removeAlias = verb({
  access: "skills:publish",
  scope: "sifted",
  input: z.object({ alias: tagSchema, ...ifMatchField }),
  run: (platform: Platform, actor, { alias, if_match }) =>
    changeDictionary(
      platform,
      actor,
      { action: "tag.alias_removed", subject: alias, if_match },
      (aliases) => {
        const rest = new Map(aliases);
        if (!rest.delete(alias)) throw new Refusal(404, "tag.not_an_alias", { alias });
        return rest;
      },
    ),
});
