import { useEffect, useState } from "react";
import { reviewSkillAction } from "@/app/(console)/skills/actions";
import { UNREACHABLE } from "@/components/ui/use-action";
import type { Review } from "@/lib/authoring/review-skill";
import type { ToolFormat } from "@/lib/formats/tools/tool-definition";
import type { SkillDocument } from "@/lib/skills/document";

const PAUSE_MS = 350;

export type LiveReview = Review & {
  /** The draft has changed since this was made. */
  stale: boolean;
  reviewed?: SkillDocument;
  /** Why the server gave no review. */
  failure?: string;
};

type Answer = { review: Review; draft?: SkillDocument; format?: ToolFormat; failure?: string };

/** Asks the server about the draft whenever typing pauses. `tool` is that of the last draft with no errors. */
export function useReview(draft: SkillDocument, format: ToolFormat, team?: string): LiveReview {
  const [answer, setAnswer] = useState<Answer>({ review: { errors: [], blockers: [], advice: [] } });

  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const result = await reviewSkillAction({ document: draft, format, team }).catch(() => UNREACHABLE);
      if (!current) return;
      setAnswer(({ review }) =>
        result.ok
          ? { draft, format, review: { ...result.value, tool: result.value.tool ?? review.tool } }
          : { draft, format, review, failure: result.message },
      );
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [draft, format, team]);

  return {
    ...answer.review,
    reviewed: answer.draft,
    failure: answer.failure,
    stale: answer.draft !== draft || answer.format !== format,
  };
}
