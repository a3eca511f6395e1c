import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { known } from "./case";
import { storeCases } from "./case-store";
import { nameSkills } from "./name-skills";
import { MAX_CASE_FILE_BYTES, readCaseFile } from "./read-case-file";

export const caseFileOptionsSchema = z.object({
  skill: nameSchema.optional().describe("The skill that `should_trigger` speaks of."),
});

export const importCases = verb({
  access: "skills:edit",
  scope: "sifted",
  input: caseFileOptionsSchema.extend({ text: z.string().max(MAX_CASE_FILE_BYTES) }),
  run: (services: RuntimeServices, actor, { text, skill }) => {
    const read = readCaseFile(text, skill);
    const named = nameSkills(services.catalogue, read, (position) => read[position]?.place ?? "");
    return storeCases(
      services,
      actor,
      named.map((each) => known("file", each)),
    );
  },
});
