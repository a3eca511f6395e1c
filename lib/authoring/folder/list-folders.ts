import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { pageOf } from "@/lib/platform/paging";
import { plainText } from "@/lib/platform/text";
import { ownsSkill } from "@/lib/routing/reach";
import type { RuntimeServices } from "@/lib/runtime/services";
import { folderSchema, NEEDS_ATTENTION, OUTCOMES } from "./outcome";
import { readStatuses } from "./read-statuses";

export const folderListSchema = z.object({
  directory: z.string(),
  items: z.array(folderSchema).describe("The worst outcomes come first."),
  page: z.int(),
  total: z.int().describe("How many folders match."),
  needing_attention: z.int().describe("Among all folders, whatever the filters."),
});

export type FolderList = z.output<typeof folderListSchema>;

export const listFolders = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    q: plainText(200).default("").describe("Part of a folder's path or a skill's name."),
    outcome: z.enum(OUTCOMES).optional(),
    page: z.coerce.number().int().min(1).default(1),
    limit: z.coerce.number().int().min(1).max(500).default(50),
  }),
  run: async (services: RuntimeServices, actor, { q, outcome, page, limit }): Promise<FolderList> => {
    // Its messages may quote the skill's files and tests.
    const all = (await readStatuses(services)).map((folder) =>
      ownsSkill(services, actor, folder.skill ?? "") ? folder : { ...folder, messages: [] },
    );
    const matching = all
      .filter((folder) => !outcome || folder.outcome === outcome)
      .filter(({ path, skill }) => `${path}\n${skill ?? ""}`.toLowerCase().includes(q.toLowerCase()))
      .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
    return {
      directory: services.config.skillsDir,
      items: pageOf(matching, { page, limit }),
      page,
      total: matching.length,
      needing_attention: all.filter((folder) => NEEDS_ATTENTION.includes(folder.outcome)).length,
    };
  },
});
