import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { describeVerdict } from "@/lib/skills/lineage/verdict";

/** For a dialog that saves or releases the shown version, or an edit of it. */
export function VerdictNote({ opened: { shown, verdict } }: { opened: OpenedSkill }): ReactNode {
  if (!verdict) return null;
  return (
    <Callout tone="warning" title={`${shown.version} was ${describeVerdict(verdict)}`}>
      Check that the changes below do not bring back its fault.
    </Callout>
  );
}
