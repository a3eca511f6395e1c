import type { SkillDocument } from "@/lib/skills/document";
import type { Verdict } from "./judge-skill";
import type { Standing } from "./standing";

/** `channel` is where the document goes. Without one, the skill is left as it is. */
export type Arrival = Verdict & { channel?: "draft" | "stable"; staysBehind?: true };

const HELD =
  "The files arrived as a draft, so that they replace nobody's work. Publish it to follow the folder again.";
const BEHIND =
  "_shared has changed, and the skill stays on its earlier files, so that nobody's work is replaced. The editor offers the newer ones.";
const SUPERSEDED = "The skill has moved on from these files. Their next change arrives as a draft.";

export function decideArrival(
  standing: Standing,
  document: SkillDocument,
  digest: string,
  verdict: Verdict,
): Arrival {
  const { skill, row, equal, holds, ownDraft } = standing;
  if (skill && skill.name !== document.name) {
    const message = `A skill named "${skill.name}" exists, and names are unique whatever their letter case. Use that spelling, or another name.`;
    return { outcome: "refused", messages: [message] };
  }
  if (equal && equal.id === skill?.stableId) return { outcome: "published", messages: [] };
  if (verdict.outcome === "refused") return verdict;

  const isDraft = equal !== undefined && equal === ownDraft;
  if (holds.length === 0) {
    if (verdict.outcome === "published") return { ...verdict, channel: "stable" };
    return { ...verdict, channel: isDraft ? undefined : "draft" };
  }
  const filesChanged = row?.digest !== digest || row.outcome === "refused" || row.outcome === "broken";
  const arrives = standing.isNews && (filesChanged || ownDraft !== undefined);
  // A change to `_shared` alone displaces no draft, and offers none for an edit to start from.
  if (!arrives && standing.isNews && standing.broughtStable && document.shared_files)
    return { outcome: "held", messages: [BEHIND, ...holds], staysBehind: true };
  if (!arrives && !isDraft) return { outcome: "superseded", messages: [SUPERSEDED] };
  return {
    outcome: "held",
    messages: [HELD, ...holds, ...verdict.messages],
    channel: arrives ? "draft" : undefined,
  };
}
