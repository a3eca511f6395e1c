import type { Change } from "@/lib/access/commit-change";
import type { Version } from "./lineage";
import type { Verdict } from "./verdict";

/** These versions were published or rejected, and with each the ones that it was built on. */
export async function settle({ tx, revision }: Change, versions: Version[]): Promise<void> {
  if (versions.length === 0) return;
  const inherited = versions.flatMap(({ skillId, builtOn }) =>
    builtOn.length > 0 ? { skillId, version: { in: builtOn } } : [],
  );
  await tx.skillVersion.updateMany({
    where: { OR: [{ id: { in: versions.map(({ id }) => id) } }, ...inherited] },
    data: { settledRevision: revision },
  });
}

/** Labels a version that its rollout found wanting. Drafts that were built on it are outdated from now on. */
export async function recordVerdict(
  change: Change,
  { skillId, version }: Pick<Version, "skillId" | "version">,
  verdict: Verdict,
): Promise<void> {
  const judged = await change.tx.skillVersion.update({
    where: { skillId_version: { skillId, version } },
    data: { verdict },
    omit: { document: true },
  });
  await settle(change, [judged]);
}
