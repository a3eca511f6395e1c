import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { RuntimeServices } from "@/lib/runtime/services";
import { caseSchema, known, MAX_CASES } from "./case";
import { storeCases } from "./case-store";
import { nameSkills } from "./name-skills";

export const addCases = verb({
  access: "skills:edit",
  scope: "sifted",
  input: z.object({ cases: z.array(caseSchema).min(1).max(MAX_CASES) }),
  run: (services: RuntimeServices, actor, { cases }) =>
    storeCases(
      services,
      actor,
      nameSkills(services.catalogue, cases).map((each) => known("given", each)),
    ),
});
