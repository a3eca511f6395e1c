import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { saveSkill } from "@/lib/authoring/save-skill";
import { startEdit } from "@/lib/authoring/start-edit";
import { rule } from "@/lib/platform/message";
import { nameSchema, plainText } from "@/lib/platform/text";
import { examplesOf } from "@/lib/routing/search/entry";
import type { RuntimeServices } from "@/lib/runtime/services";
import { etagOf, requireSkill } from "@/lib/skills/find-skill";

export const addedExampleSchema = z.object({
  name: z.string(),
  version: z.string().describe("The version that has the example."),
  added: z.boolean().describe("False when it was an example already, and nothing was saved."),
});

/** Saves a draft on top of the skill's draft, or else its stable version. Search changes once that is published. */
export const addExample = verb({
  access: "skills:edit",
  scope: { skill: "name" },
  input: z.object({
    name: nameSchema,
    request: plainText(2_000)
      .min(1, rule("example.empty"))
      .transform((text) => text.replace(/\s+/g, " ")),
  }),
  run: async (services: RuntimeServices, actor, { name: asked, request }) => {
    const skill = await requireSkill(services.db, asked);
    const { name } = skill;
    const { definition, lineage, ...base } = await startEdit(services.db, skill);
    if (examplesOf(definition).some((example) => example.toLowerCase() === request.toLowerCase())) {
      return { name, version: base.version, added: false };
    }
    const trigger = { ...definition.trigger, examples: [...definition.trigger.examples, request] };
    const document = { ...definition, trigger };
    const { version } = await saveSkill(services, actor, {
      name,
      document,
      lineage,
      if_match: etagOf(skill),
    });
    return { name, version, added: true };
  },
});
