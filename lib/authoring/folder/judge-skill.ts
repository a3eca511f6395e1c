import { checkNeeds } from "@/lib/authoring/checks/check-needs";
import { findBlockers } from "@/lib/authoring/checks/check-skill";
import { runTests } from "@/lib/authoring/checks/run-tests";
import type { FolderReading } from "@/lib/formats/folder/read-skill-folder";
import { entryFilesOf } from "@/lib/formats/python/adopt-python";
import { inWords, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { beyondCeiling, CEILING } from "@/lib/skills/ceiling";
import type { SkillDocument } from "@/lib/skills/document";
import { needsExecutor } from "@/lib/skills/needs-executor";
import { findPrivileges } from "@/lib/skills/privileges";
import { definitionOf } from "@/lib/skills/read-document";
import { FOLDER_ACTOR } from "./folder-record";
import type { Outcome } from "./outcome";

export type Verdict = { outcome: Outcome; messages: string[] };

export function verdict(outcome: Outcome, problems: FieldProblem[]): Verdict {
  return { outcome, messages: problems.map(({ path, message }) => `${path}: ${message}`) };
}

/** What the checks make of a document, short of running its tests. */
export function judgeSkill(
  services: RuntimeServices,
  { document, state }: FolderReading & { ok: true },
): Verdict {
  const excess = beyondCeiling(document, services.settings.get(CEILING));
  if (excess.length > 0) return verdict("refused", excess);
  if (state) return verdict("failing", [sayAt("state", "folder.withheld", { state })]);
  const [idle] = needsExecutor(document) ? entryFilesOf(document) : [];
  if (idle) return verdict("failing", [sayAt(idle, "folder.python")]);
  // Being able to write a file is not being an admin.
  const privileges = findPrivileges({ ...FOLDER_ACTOR, role: "operator" }, document);
  const blockers = findBlockers(services, document);
  if (blockers.length === 0) return verdict(privileges.length > 0 ? "needs_admin" : "published", privileges);
  const onlyWaits = blockers.length === checkNeeds(services, document).length;
  return verdict(onlyWaits ? "waiting" : "failing", [...blockers, ...privileges]);
}

export async function judgeByTests(services: RuntimeServices, document: SkillDocument): Promise<Verdict> {
  const messages = await runTests(services, FOLDER_ACTOR, definitionOf(document)).then(
    (results) =>
      results.flatMap(({ name, passed, message }) =>
        passed ? [] : inWords("test.failed", { name, message }),
      ),
    (error: Error) => [inWords("folder.tests_not_run", { reason: error.message })],
  );
  return { outcome: messages.length > 0 ? "failing" : "published", messages };
}
