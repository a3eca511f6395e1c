import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { ConflictChoices } from "./conflict-choice";
import { ReplacedNote } from "./replaced-note";
import type { CatchingUp } from "./use-catch-up";
import { VerdictNote } from "./verdict-note";

function outcome({ asSaved, conflicts }: CatchingUp, stable: string): string {
  if (asSaved) return `As it was saved, it undoes what ${stable} changed.`;
  return conflicts.length > 0
    ? `Both changed the fields below. Pick a side for each: "theirs" is ${stable}. All other changes are kept.`
    : "Their changes do not overlap, so the two are merged.";
}

type Props = { opened: OpenedSkill; catchingUp: CatchingUp };

/** For a dialog that releases the shown version. */
export function CatchUpNotes({ opened, catchingUp }: Props): ReactNode {
  const { behind, shown } = opened;
  const { asSaved, setAsSaved, conflicts } = catchingUp;
  return (
    <>
      <VerdictNote opened={opened} />
      <ReplacedNote opened={opened} />
      {behind && (
        <>
          <Callout tone={asSaved || conflicts.length > 0 ? "warning" : "info"} title={behind.why}>
            {outcome(catchingUp, behind.version)}
          </Callout>
          <Checkbox
            label={`Merge nothing, and use ${shown.version} as it was saved`}
            checked={asSaved}
            onCheckedChange={setAsSaved}
          />
          <ConflictChoices merging={catchingUp} />
        </>
      )}
    </>
  );
}
