import type { Actor } from "@/lib/access/actor";
import type { SkillSave } from "@/lib/authoring/store-skill";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import type { Note } from "@/lib/formats/import/entry";
import { type Message, say } from "@/lib/platform/message";
import { isRefusal, Refusal } from "@/lib/platform/refusal";
import type { Stored, ThingKind } from "@/lib/repository/kinds/kind";
import { type Baseline, digestFiles, type Managed } from "@/lib/repository/managed";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { GrantChange } from "@/lib/skills/grants/write-grants";
import type { PlannedChange } from "./report";
import { type PlanRequest, repositoryId } from "./request";
import type { World } from "./world";

/** What an apply does about one thing. With no `change`, it only keeps or drops the thing's record. */
export type Step = {
  kind: ThingKind;
  key: string;
  path: string;
  change?: PlannedChange;
  /** Versions are stored together, before any skill's `perform`. */
  save?: SkillSave & { team: string };
  /** So are grants, since one new agent may get every skill. */
  grant?: GrantChange;
  /** Runs verbs, on services that are inside the transaction. */
  perform?: (inside: RuntimeServices) => Promise<unknown>;
  /** What it will be, for the checks of the others. */
  becomes?: { settings?: Stored; skill?: CatalogueSkill };
  record?: "drop" | { files: FolderFiles; isPruned?: true; baseline: (after: World) => Baseline };
};

/** One attempt at a plan. */
export type Planning = {
  services: RuntimeServices;
  actor: Actor;
  request: PlanRequest;
  world: World;
  problems: Note[];
  warnings: Note[];
};

/** A refusal becomes a problem of that file, so that one run shows them all. */
export async function noting<Result>(
  { problems }: Planning,
  source: string,
  work: () => Promise<Result> | Result,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    problems.push({ source, ...say(error) });
    return undefined;
  }
}

/** Whether to pass over a thing that this actor may not read. Nothing of it is compared, and changed files are refused. */
export function passesOver(
  { warnings }: Planning,
  reason: Message | undefined,
  managed: Managed | undefined,
  source: string,
  files: FolderFiles,
): boolean {
  if (!reason) return false;
  // One repository may hold several teams' things, which each applies with its own token.
  if (managed?.baseline.files !== digestFiles(files)) throw new Refusal(403, reason);
  warnings.push({ source, ...say("repository.not_compared") });
  return true;
}

export function isOwn({ request }: Planning, managed: Managed): boolean {
  return managed.repositoryId === repositoryId(request.repository);
}

/** Says so where another repository has a claim on it. */
export function heldElsewhere(planning: Planning, managed: Managed | undefined): Message | undefined {
  if (!managed || isOwn(planning, managed) || managed.repository.isLocal || managed.isPruned)
    return undefined;
  const repository = [managed.repository.name, managed.prefix.slice(0, -1)].filter(Boolean).join("/");
  return say("repository.managed_elsewhere", { repository });
}

/** The conflict's words, for the change. Unless the apply is forced, it stops there. */
export function stopAt(
  { request, problems }: Planning,
  source: string,
  conflict: Message | undefined,
): string | undefined {
  if (conflict && !request.force) problems.push({ source, ...conflict });
  return conflict?.message;
}
