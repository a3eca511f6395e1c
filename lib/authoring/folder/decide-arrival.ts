import { inWords } from "@/lib/platform/message";
import type { SkillDocument } from "@/lib/skills/document";
import type { Verdict } from "./judge-skill";
import type { Standing } from "./standing";

/** `channel` is where the document goes. Without one, the skill is left as it is. */
export type Arrival = Verdict & { channel?: "draft" | "stable"; staysBehind?: true };

const HELD = inWords("folder.held");
const BEHIND = inWords("folder.behind_shared");
const SUPERSEDED = inWords("folder.superseded");

export function decideArrival(
  standing: Standing,
  document: SkillDocument,
  digest: string,
  verdict: Verdict,
): Arrival {
  const { skill, row, equal, holds, ownDraft } = standing;
  if (skill && skill.name !== document.name) {
    const message = inWords("folder.name_taken", { name: skill.name });
    return { outcome: "refused", messages: [message] };
  }
  if (equal && equal.id === skill?.stableId) return { outcome: "published", messages: [] };
  if (verdict.outcome === "refused") return verdict;
  if (verdict.outcome === "installing") return { ...verdict, staysBehind: true };

  const isDraft = equal !== undefined && equal === ownDraft;
  if (holds.length === 0) {
    if (verdict.outcome === "published") return { ...verdict, channel: "stable" };
    return { ...verdict, channel: isDraft ? undefined : "draft" };
  }
  const filesChanged = row?.digest !== digest || ["refused", "broken", "installing"].includes(row.outcome);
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
