import { listBehind } from "@/lib/authoring/shared/list-behind";
import { inWords } from "@/lib/platform/message";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Verdict } from "./judge-skill";
import { type FolderStatus, OUTCOMES, type Outcome } from "./outcome";
import { readHoldings } from "./replicas";
import { SHARED_PATH } from "./scan-directory";

const MAX_BEHIND = 30;

const IF_MEANT = inWords("folder.older_if_meant");

const rank = ({ outcome }: Verdict): number => OUTCOMES.indexOf(outcome);

/** What came of each folder, with what the replicas hold back and the skills that stay behind `_shared`. By path. */
export async function readStatuses(services: RuntimeServices): Promise<FolderStatus[]> {
  const rows = await services.db.skillFolder.findMany({ orderBy: { path: "asc" } });
  // So that a skill that is listed as published can be called on this replica.
  await services.changes.sync();
  const statuses = new Map<string, FolderStatus>();
  for (const { path, skill, version, outcome, messages, readAt } of rows)
    statuses.set(path, {
      path,
      skill,
      version,
      outcome: outcome as Outcome,
      messages,
      read_at: readAt.toISOString(),
    });
  for (const { outcome, skill, messages } of statuses.values()) {
    if (outcome !== "installing") continue;
    const work = services.environments.progress().find(({ skills }) => skills.includes(skill ?? ""));
    if (work) messages.unshift(`${work.message}…`);
  }
  const statusOf = (path: string): FolderStatus => {
    const read_at = services.now().toISOString();
    const blank: FolderStatus = {
      path,
      skill: null,
      version: null,
      outcome: "published",
      messages: [],
      read_at,
    };
    return statuses.get(path) ?? (statuses.set(path, blank).get(path) as FolderStatus);
  };

  const behind = (await listBehind(services)).sort((a, b) => rank(a) - rank(b));
  if (behind[0]) {
    const shared = statusOf(SHARED_PATH);
    if (rank(behind[0]) < rank(shared)) shared.outcome = behind[0].outcome;
    shared.messages.push(...behind.slice(0, MAX_BEHIND).flatMap(({ messages }) => messages));
    if (behind.length > MAX_BEHIND)
      shared.messages.push(inWords("list.more", { count: behind.length - MAX_BEHIND }));
  }
  for (const { path, why } of (await readHoldings(services)).older) {
    const status = statusOf(path);
    if (status.outcome !== "older") status.messages.unshift(inWords("folder.older", { why }), IF_MEANT);
    status.outcome = "older";
  }
  return [...statuses.values()];
}
