import type { Actor } from "@/lib/access/actor";
import { TRANSACTION_LIMITS } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { secretHider } from "@/lib/authoring/export/hide-secrets";
import { HIDDEN } from "@/lib/connectors/kind";
import type { Note } from "@/lib/formats/import/entry";
import { say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { scrubberFor } from "@/lib/platform/scrub";
import type { RuntimeServices } from "@/lib/runtime/services";
import { joinSettings } from "./kinds/connections";
import { THING_KINDS } from "./kinds/kind";
import { carryOut, type Outcome } from "./plan/carry-out";
import { checkReferences, checkVersions } from "./plan/check-steps";
import { planPruning } from "./plan/plan-pruning";
import { planSettings } from "./plan/plan-settings";
import { planShared } from "./plan/plan-shared";
import { planSkill } from "./plan/plan-skill";
import { noting, type Planning, type Step } from "./plan/planning";
import { readRequest, type Wanted } from "./plan/read-request";
import type { Plan } from "./plan/report";
import { type PlanRequest, repositoryId, requestSchema } from "./plan/request";
import { suppose } from "./plan/suppose";
import { readWorld } from "./plan/world";
import { isOlder, isRecorded } from "./plan/write-records";

const MAX_ATTEMPTS = 4;

async function planSteps(planning: Planning, wanted: Wanted): Promise<Step[]> {
  const { services } = planning;
  const steps: Step[] = [];
  const add = async (path: string, plan: () => Promise<Step | undefined>): Promise<void> => {
    const step = await noting(planning, path, plan);
    if (step) steps.push(step);
  };
  for (const file of wanted.settings) await add(file.path, () => planSettings(planning, file));
  const unsaved = steps.flatMap(({ kind, becomes }) =>
    kind === "connection" && becomes?.settings ? joinSettings(becomes.settings) : [],
  );
  const context = { shared: wanted.shared, hide: secretHider(services.connections, unsaved) };
  for (const folder of wanted.skills) await add(folder.path, () => planSkill(planning, folder, context));
  // A file that cannot be read would pass for one that was removed.
  if (wanted.problems.length === 0) steps.push(...planPruning(planning, wanted));
  return steps
    .filter((step) => !isRecorded(planning, step))
    .sort((a, b) => THING_KINDS.indexOf(a.kind) - THING_KINDS.indexOf(b.kind));
}

/** Undefined if someone changed the same things meanwhile. */
async function attempt(planning: Planning, wanted: Wanted, commits: boolean): Promise<Plan | undefined> {
  const { services, request, world, problems, warnings } = planning;
  const steps = await planSteps(planning, wanted);
  const shared = await planShared(planning, wanted);
  const changes = [...steps.flatMap(({ change }) => change ?? []), ...(shared ? [shared.change] : [])];
  const isBehind = isOlder(request.repository, world.repository) && !request.force;
  if (isBehind && changes.length > 0) {
    const [commit, applied] = [request.repository.commit, world.repository?.commit].map((each) =>
      each?.slice(0, 7),
    );
    problems.push({ source: ".", ...say("repository.older_commit", { commit, applied }) });
  }

  const supposed = suppose(services, steps);
  let outcome: Outcome = "done";
  try {
    checkReferences(planning, wanted, steps, supposed);
    // Until the files can all be read, what a skill lacks may only be in one of those.
    const isSound = problems.length === 0;
    if (isSound) await checkVersions(planning, steps, supposed, !commits);
    const isNewCommit =
      world.repository !== null && world.repository.commit !== (request.repository.commit ?? null);
    const hasWork = changes.length > 0 || (commits && !isBehind && (steps.length > 0 || isNewCommit));
    if (problems.length === 0 && hasWork) {
      const skills = wanted.skills.map(({ document }) => document.name);
      outcome = await carryOut(planning, supposed.meanwhile, { steps, shared, skills }, commits);
    }
  } finally {
    await supposed.close();
  }
  if (outcome === "stale") return undefined;
  const hide = scrubberFor(Object.values(request.variables).filter(Boolean), HIDDEN);
  const scrubbed = (notes: Note[]): Note[] => notes.map((note) => ({ ...note, message: hide(note.message) }));
  const ok = problems.length === 0;
  return { ok, applied: ok && commits, changes, problems: scrubbed(problems), warnings: scrubbed(warnings) };
}

async function reconcile(
  services: RuntimeServices,
  actor: Actor,
  request: PlanRequest,
  commits: boolean,
): Promise<Plan> {
  await services.changes.sync();
  const wanted = await readRequest(services, request);
  const names = wanted.skills.map(({ document }) => document.name);
  for (let tries = 0; tries < MAX_ATTEMPTS; tries++) {
    const world = await services.db.$transaction(
      (db) => readWorld({ ...services, db } as RuntimeServices, repositoryId(request.repository), names),
      { ...TRANSACTION_LIMITS, isolationLevel: "RepeatableRead" },
    );
    await services.changes.sync();
    const notes = { problems: [...wanted.problems], warnings: [...wanted.warnings] };
    if (request.folders.length + request.settings.length === 0 && !world.repository)
      notes.problems.push({ source: ".", ...say("repository.empty") });
    const plan = await attempt({ services, actor, request, world, ...notes }, wanted, commits);
    if (plan) return plan;
  }
  throw new Refusal(409, "repository.keeps_changing");
}

/** What `applyFolder` would do for this actor, and what would stop it. */
export const planFolder = verb({
  access: "library:read",
  scope: "sifted",
  input: requestSchema,
  run: (services: RuntimeServices, actor, request): Promise<Plan> =>
    reconcile(services, actor, request, false),
});

/** Makes the server what the files say, all or nothing. Each change needs the permission of its own verb too. */
export const applyFolder = verb({
  access: "skills:publish",
  scope: "sifted",
  input: requestSchema,
  run: (services: RuntimeServices, actor, request): Promise<Plan> =>
    reconcile(services, actor, request, true),
});
