import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { describeVerdict } from "@/lib/skills/lineage/verdict";
import type { Edit } from "./use-edit";

type Props = { edit: Edit; opened: OpenedSkill; onMerge: () => void };

function VersionLink(props: { name: string; version?: string | null; children: ReactNode }): ReactNode {
  const query = props.version ? `?version=${encodeURIComponent(props.version)}` : "";
  return (
    <a href={`/skills/${props.name}${query}`} className="link">
      {props.children}
    </a>
  );
}

function BehindNotice({ edit, opened, onMerge }: Props): ReactNode {
  const { behind } = opened;
  if (!behind || !edit.catchUp) return null;
  const merge = (
    <Button size="sm" permission="skills:edit" onClick={onMerge}>
      {edit.catchUp === "due" ? "Resolve the conflict" : "Bring them in"}
    </Button>
  );
  const decline = (
    <Button
      size="sm"
      permission="skills:edit"
      disabledReason={edit.dirty && "Save or discard your changes first."}
      onClick={edit.decline}
    >
      Use it as saved
    </Button>
  );
  const { tone, text, action } = {
    merged: {
      tone: "info" as const,
      text: "The editor has merged the two, and saving keeps both.",
      action: decline,
    },
    due: {
      tone: "warning" as const,
      text: "Both changed the same fields, so pick a side before you save.",
      action: merge,
    },
    declined: {
      tone: "warning" as const,
      text: "Publishing from here undoes stable's later changes.",
      action: merge,
    },
  }[edit.catchUp];
  return (
    <Callout tone={tone} title={behind.why} action={action}>
      {text}
    </Callout>
  );
}

/** Says which version the editor goes on from, wherever that is not simply the stable one or its draft. */
export function LineageNotices(props: Props): ReactNode {
  const { shown, latest, channels, verdict, isUnchosen, lineage } = props.opened;
  const { name, version } = shown;
  const other = latest.version === channels.draft ? "draft" : "latest";
  return (
    <>
      {verdict && (
        <Callout tone="warning" title={`${version} was ${describeVerdict(verdict)}`}>
          {isUnchosen ? (
            <>
              The skill has no draft and no stable version.{" "}
              <VersionLink name={name} version={version}>
                Go on from {version}
              </VersionLink>{" "}
              all the same, or open another under Versions.
            </>
          ) : (
            "What you save from here keeps its fault, unless you fix it."
          )}
        </Callout>
      )}
      {version !== latest.version && (
        <Callout tone="warning">
          You are looking at {version}, and the {other} is {latest.version}. Saving goes on from this one.{" "}
          <VersionLink name={name}>Open the {other}</VersionLink>.
        </Callout>
      )}
      {channels.stable && channels.staging && lineage.builtOn.includes(channels.staging) && (
        <Callout>
          This goes on from {channels.staging}, which is in staging. Publishing it skips the gate.{" "}
          <VersionLink name={name} version={channels.stable}>
            Edit stable instead
          </VersionLink>
          .
        </Callout>
      )}
      <BehindNotice {...props} />
    </>
  );
}
