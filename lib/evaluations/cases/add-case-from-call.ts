import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { viewOf } from "@/lib/calls/get-call";
import { asShownTo } from "@/lib/calls/privacy/as-shown-to";
import { requireCall } from "@/lib/calls/require-call";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import { MASK } from "@/lib/platform/scrub";
import type { RuntimeServices } from "@/lib/runtime/services";
import { caseFields, caseSchema, known } from "./case";
import { storeCases } from "./case-store";
import { nameSkills } from "./name-skills";

export const addCaseFromCall = verb({
  access: "skills:edit",
  scope: { call: "id", skill: "skill" },
  input: z.object({
    id: z.string(),
    skill: caseFields.skill.optional().describe("What should have been called. By default, what was."),
  }),
  run: async (services: RuntimeServices, actor, { id, skill }) => {
    const call = await viewOf(services, await asShownTo(services, actor, await requireCall(services, id)));
    if (call.private || call.user_request === MASK) throw new Refusal(422, "case.private");
    if (!call.user_request?.trim()) throw new Refusal(422, "case.no_request");
    const made = parseInput(caseSchema, {
      request: call.user_request,
      skill: skill === undefined ? call.skill : skill,
    });
    return storeCases(
      services,
      actor,
      nameSkills(services.catalogue, [known("call", made)], () => "skill"),
    );
  },
});
