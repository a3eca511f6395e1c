import { useState } from "react";
import { previewEditAction } from "@/app/(console)/routing/actions";
import { type Answer, useAnswer } from "@/components/ui/use-answer";
import type { EditPreview } from "@/lib/authoring/routing/preview-edit";
import type { SkillDocument } from "@/lib/skills/document";

export type LivePreview = Answer<EditPreview> & {
  /** Search would read the draft exactly as it reads the stable version, so nothing is asked. */
  unchanged: boolean;
  again: () => void;
};

function searchedPart(document: SkillDocument | undefined): string {
  if (!document) return "";
  const { name, description, not_for, tags, trigger, examples, input_schema } = document;
  const access = [document.allowed_agents, document.allowed_roles];
  return JSON.stringify([name, description, not_for, tags, trigger, examples, input_schema, access]);
}

/** Previews the draft whenever a field that search reads has changed. */
export function usePreview(
  draft: SkillDocument | undefined,
  stable: SkillDocument | undefined,
  enabled: boolean,
): LivePreview {
  const [round, setRound] = useState(0);
  const [before, after] = [searchedPart(stable), searchedPart(draft)];
  const unchanged = before === after;
  const answer = useAnswer(
    `${round}${before}${after}`,
    () => previewEditAction({ name: draft?.name ?? "", document: draft }),
    { enabled: enabled && !unchanged },
  );
  return { ...(unchanged ? { stale: false } : answer), unchanged, again: () => setRound(round + 1) };
}
