import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { ifMatchField } from "@/lib/platform/guard-fields";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { plainText } from "@/lib/platform/text";
import { changeDictionary } from "./change-dictionary";
import { plainSpelling, withMerged } from "./dictionary";

export const tagSchema = plainText(64).min(1, rule("tag.empty")).transform(plainSpelling);

/** An alias need not be in use yet: it then folds the skills that arrive later, and counts in search. */
export const mergeTags = verb({
  access: "skills:publish",
  scope: "sifted",
  input: z.object({
    tags: z.array(tagSchema).min(1, rule("tag.none")).max(100),
    into: tagSchema,
    ...ifMatchField,
  }),
  run: (platform: Platform, actor, { tags, into, if_match }) =>
    changeDictionary(platform, actor, { action: "tag.merged", subject: into, if_match }, (aliases) =>
      withMerged(aliases, tags, into),
    ),
});
