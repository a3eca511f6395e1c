import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import { progressSchema } from "@/lib/processes/packages/work";
import type { RuntimeServices } from "@/lib/runtime/services";

export const progressListSchema = z.object({ work: z.array(progressSchema) });

export type ProgressList = z.output<typeof progressListSchema>;

/** The packages that this replica is resolving or installing now. */
export const listPackageProgress = verb({
  access: "library:read",
  scope: "open",
  input: z.object({ skill: nameSchema.optional().describe("Only what this skill waits for.") }),
  run: async ({ environments }: RuntimeServices, _actor, { skill }): Promise<ProgressList> => ({
    work: environments.progress().filter(({ skills }) => !skill || skills.includes(skill)),
  }),
});
