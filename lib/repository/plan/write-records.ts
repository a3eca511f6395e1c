import { isDeepStrictEqual } from "node:util";
import { groupBy } from "es-toolkit/array";
import type { Change } from "@/lib/access/commit-change";
import { packFiles } from "@/lib/repository/managed";
import { readRemote } from "@/lib/repository/remote";
import { isOwn, type Planning, type Step } from "./planning";
import { repositoryId, type Source } from "./request";
import type { World } from "./world";

/** Whether a later commit has been applied. A shallow clone knows few ancestors, so their times count too. */
export function isOlder({ commit, committed_at, ancestors }: Source, last: World["repository"]): boolean {
  if (!commit || !last?.commit || commit === last.commit || ancestors.includes(last.commit)) return false;
  if (last.ancestors.includes(commit)) return true;
  return Boolean(committed_at && last.committedAt && new Date(committed_at) < last.committedAt);
}

/** Whether its record would say nothing new. It then keeps the commit that last changed it. */
export function isRecorded(planning: Planning, { kind, key, path, change, record }: Step): boolean {
  const { world, request } = planning;
  const managed = world.managed.get(`${kind}/${key}`);
  if (change || !managed || typeof record !== "object" || !isOwn(planning, managed)) return false;
  const { commit, uncommitted } = request.repository;
  const gainsCommit = commit !== undefined && !uncommitted && (managed.uncommitted || !managed.commit);
  const baseline = JSON.parse(JSON.stringify(record.baseline(world)));
  return (
    !gainsCommit &&
    managed.path === path &&
    managed.isPruned === Boolean(record.isPruned) &&
    isDeepStrictEqual(managed.baseline, baseline)
  );
}

export async function writeRecords(
  { services, request }: Planning,
  { tx, actor, at }: Change,
  all: Step[],
  after: World,
): Promise<void> {
  const steps = all.filter(({ record }) => record);
  const {
    name,
    is_local,
    url,
    folder,
    commit = null,
    committed_at = null,
    ancestors,
    uncommitted,
  } = request.repository;
  const id = repositoryId(request.repository);
  const repository = {
    name,
    isLocal: is_local,
    commit,
    committedAt: committed_at,
    ancestors,
  };
  await tx.repository.upsert({ where: { id }, create: { id, ...repository }, update: repository });
  for (const [kind, ofKind] of Object.entries(groupBy(steps, (step) => step.kind)))
    await tx.managedThing.deleteMany({ where: { kind, key: { in: ofKind.map(({ key }) => key) } } });
  const source = {
    repositoryId: id,
    url: readRemote(url ?? "")?.url ?? null,
    prefix: folder && `${folder}/`,
    commit,
    uncommitted,
    appliedBy: actor.name,
    appliedAt: at,
  };
  const data = steps.flatMap(({ kind, key, path, record }) =>
    typeof record === "object"
      ? {
          ...source,
          kind,
          key,
          path,
          isPruned: Boolean(record.isPruned),
          baseline: JSON.stringify(record.baseline(after)),
          sealedFiles: services.vault.seal(packFiles(record.files)),
        }
      : [],
  );
  await tx.managedThing.createMany({ data });
}
