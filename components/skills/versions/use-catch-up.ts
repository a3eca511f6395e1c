import { useMemo, useState } from "react";
import type { Resolution } from "@/lib/authoring/catch-up";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { type Merging, useMerge } from "./use-merge";

export type CatchingUp = Merging & {
  asSaved: boolean;
  setAsSaved: (asSaved: boolean) => void;
  /** What to send, so that the server makes the document that `merged` shows. */
  resolution: Resolution;
};

/** For a dialog that releases the shown version: how it is merged with stable's later changes. */
export function useCatchUp({ shown, behind }: OpenedSkill): CatchingUp {
  const [asSaved, setAsSaved] = useState(false);
  const merges = useMemo(() => (behind && !asSaved ? [behind] : []), [behind, asSaved]);
  const merging = useMerge(shown, merges);
  const resolution = behind ? { stable: behind.version, resolve: merging.picks, as_saved: asSaved } : {};
  return { ...merging, asSaved, setAsSaved, resolution };
}
