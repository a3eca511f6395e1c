import { isDeepStrictEqual } from "node:util";
import { groupBy } from "es-toolkit/array";
import { type Change, commitChange, joining, TRANSACTION_LIMITS } from "@/lib/access/commit-change";
import { creatingIn } from "@/lib/access/teams/membership";
import { storeSkills } from "@/lib/authoring/store-skill";
import { nextRevision } from "@/lib/platform/change-feed";
import { Refusal } from "@/lib/platform/refusal";
import { THING_KINDS, type ThingKind } from "@/lib/repository/kinds/kind";
import type { RuntimeServices } from "@/lib/runtime/services";
import { writeGrants } from "@/lib/skills/grants/write-grants";
import type { SharedStep } from "./plan-shared";
import { noting, type Planning, type Step } from "./planning";
import { repositoryId } from "./request";
import { readWorld, type World } from "./world";
import { writeRecords } from "./write-records";

/** `skills` names those that the world was read with. */
export type Work = { steps: Step[]; shared?: SharedStep; skills: string[] };

/** `stale`: someone has changed what the plan was made from. */
export type Outcome = "done" | "undone" | "stale";

/** Past the transaction's own limit, the database would only seem to be away. */
export const MAX_WRITING_MS = TRANSACTION_LIMITS.timeout - 5_000;

class Undo extends Error {}

async function performAll(
  planning: Planning,
  inside: RuntimeServices,
  change: Change,
  { steps, shared }: Work,
): Promise<void> {
  const { services } = planning;
  async function perform(kind: ThingKind, removes: boolean): Promise<void> {
    for (const step of steps) {
      if (services.now().getTime() - change.at.getTime() > MAX_WRITING_MS)
        throw new Refusal(422, "repository.too_slow", { seconds: MAX_WRITING_MS / 1_000 });
      if (step.kind === kind && (step.change?.action === "remove") === removes)
        await noting(planning, step.path, () => step.perform?.(inside));
    }
  }
  await perform("connection", false);
  await perform("agent", false);
  await shared?.perform(change);
  // A pruned skill may give up its address to one that comes back.
  await perform("skill", true);
  const saves = steps.flatMap(({ save }) => save ?? []);
  for (const [team, ofTeam] of Object.entries(groupBy(saves, (save) => save.team)))
    await noting(planning, ".", () =>
      storeSkills({ ...change, actor: creatingIn(change.actor, team) }, ofTeam),
    );
  const grants = steps.flatMap(({ grant }) => grant ?? []);
  if (grants.length > 0) await writeGrants(change, grants);
  // Without their versions, the skills' other steps would only repeat that refusal.
  if (planning.problems.length > 0) return;
  await perform("skill", false);
  await perform("alert", false);
  for (const kind of THING_KINDS.toReversed()) if (kind !== "skill") await perform(kind, true);
}

/**
 * Runs every step's own verb in one transaction. A plan does so too, and then rolls back, so it meets the very
 * refusals that an apply would.
 */
export async function carryOut(
  planning: Planning,
  services: RuntimeServices,
  work: Work,
  commits: boolean,
): Promise<Outcome> {
  const { actor, request, problems } = planning;
  const { name, folder, commit } = request.repository;
  let outcome: Outcome = "undone";
  await commitChange(services, actor, "skills", async (change) => {
    for (const topic of ["access", "connections", "settings"] as const) await nextRevision(change.tx, topic);
    const inside = joining(services, change);
    const look = (): Promise<World> => readWorld(inside, repositoryId(request.repository), work.skills);
    if (!isDeepStrictEqual(await look(), planning.world)) {
      outcome = "stale";
      throw new Undo();
    }
    await performAll(planning, inside, change, work);
    if (!commits || problems.length > 0) throw new Undo();
    await writeRecords(planning, change, work.steps, await look());
    const changes = work.steps.filter((step) => step.change).length + Number(Boolean(work.shared));
    if (changes + work.steps.length > 0)
      change.audit({
        action: "repository.applied",
        subject: name,
        after: { folder, commit, changes, forced: request.force },
      });
    outcome = "done";
  }).catch((error: unknown) => {
    if (!(error instanceof Undo)) throw error;
  });
  return outcome;
}
