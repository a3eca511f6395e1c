"use client";

import { mapValues } from "es-toolkit";
import type { ReactNode } from "react";
import { createContext, use } from "react";
import { useViewer, ViewerProvider } from "@/components/ui/viewer";
import { PERMISSIONS } from "@/lib/access/permissions";
import type { Owned } from "./teams-context";
import { useTeams } from "./teams-context";

const OwnerContext = createContext<Owned | undefined>(undefined);

/** Goes around what acts on one team's thing. To someone outside that team, each action inside is disabled. */
export function OwnedBy({ thing, children }: { thing: Owned | undefined; children: ReactNode }): ReactNode {
  const viewer = useViewer();
  const { whyNotMember } = useTeams();
  const reason = thing && whyNotMember(thing);
  const refusals = mapValues(
    PERMISSIONS,
    (role, permission) => (role !== "viewer" && reason) || viewer.refusals[permission],
  );
  return (
    <OwnerContext value={thing}>
      <ViewerProvider viewer={{ ...viewer, refusals }}>{children}</ViewerProvider>
    </OwnerContext>
  );
}

/** About the thing of the `OwnedBy` above. */
export function useOwner(): { whyOutside?: string; isReviewed: boolean } {
  const thing = use(OwnerContext);
  const { whyNotMember, requiresReview } = useTeams();
  return { whyOutside: thing && whyNotMember(thing), isReviewed: requiresReview(thing?.team) };
}
