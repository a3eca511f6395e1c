import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { OpenedSkill } from "@/lib/authoring/open-skill";

/** For a dialog that releases the shown version, or an edit of it. */
export function ReplacedNote({ opened: { shown, replaces } }: { opened: OpenedSkill }): ReactNode {
  if (!replaces) return null;
  return (
    <Callout tone="warning" title={`${shown.version} holds the skills folder's files`}>
      {replaces} To keep that, make the same change in the files first.
    </Callout>
  );
}
