import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { runAndRemember } from "./evidence/test-outcomes";
import { findScorable } from "./find-scorable";
import { getQuality, type Quality } from "./get-quality";

/** Runs all of the stable version's tests, those that read from outside too, and scores it again. */
export const retestSkill = verb({
  access: "skills:run",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async (services: RuntimeServices, actor, { name }): Promise<Quality> => {
    const found = await findScorable(services, name);
    if ("reason" in found) throw new Refusal(409, found.reason);
    const { definition } = found.skill.stable;
    if (definition.tests.length === 0) throw new Refusal(409, "quality.no_tests", { name: definition.name });
    await runAndRemember(services, actor, { versionId: found.versionId, definition });
    return getQuality(services, actor, { name });
  },
});
