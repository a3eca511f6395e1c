import { chunk } from "es-toolkit/array";
import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { storeSkills } from "@/lib/authoring/store-skill";
import { inWords } from "@/lib/platform/message";
import type { RuntimeServices } from "@/lib/runtime/services";
import { SERVED_KINDS } from "@/lib/skills/document";
import { findSkills } from "@/lib/skills/find-skill";
import { type History, lineageAfter } from "@/lib/skills/lineage/lineage";
import { readHistories } from "@/lib/skills/lineage/read-history";
import type { Comparison } from "./compare-tool";
import { rowsOf, surveyServer } from "./survey-server";
import { type ToolList, toolList } from "./tool-row";

/** Small enough that a transaction keeps the embedded database's one connection only briefly. */
const BATCH = 200;

type Due = Required<Comparison>;

/** Gives each new draft's version, by skill. A skill that has changed since it was read is left alone. */
async function storeDrafts(change: Change, due: Due[], source: string): Promise<[string, string][]> {
  const current = await findSkills(
    change.tx,
    due.map(({ update }) => update.name),
  );
  const fresh = due.filter(({ known: { skill } }) => current.get(skill.key)?.revision === skill.revision);
  const histories = await readHistories(
    change.tx,
    fresh.map(({ known }) => known.skill),
  );
  const stored = await storeSkills(
    change,
    fresh.map(({ update, known }, index) => ({
      document: update,
      channel: "draft",
      source,
      lineage: lineageAfter(histories[index] as History, known.latest),
    })),
  );
  return stored.map(({ version }, index) => [fresh[index]?.update.name ?? "", version]);
}

/** Saves the server's changes as drafts. It imports no new tool, publishes nothing and grants nothing. */
export const refreshTools = verb({
  access: "skills:edit",
  scope: { usableConnection: "name" },
  input: z.strictObject({ name: z.string().max(200) }),
  run: async (services: RuntimeServices, actor, { name }): Promise<ToolList> => {
    const survey = await surveyServer(services, actor, name, ["tool"], SERVED_KINDS);
    const due = survey.compared.filter((comparison): comparison is Due => comparison.update !== undefined);
    const drafts = new Map<string | undefined, string>();
    for (const batch of chunk(due, BATCH)) {
      const stored = await commitChange(services, actor, "skills", (change) =>
        storeDrafts(change, batch, `mcp:${name}`),
      );
      for (const [skill, version] of stored) drafts.set(skill, version);
    }
    const rows = rowsOf(survey).map((row) => {
      if (row.status !== "changed") return row;
      const draft = drafts.get(row.skill);
      return draft ? { ...row, draft } : { ...row, why: inWords("server_tool.edited_meanwhile") };
    });
    return toolList(rows, survey.unlisted);
  },
});
