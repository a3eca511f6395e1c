import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { LinkButton } from "@/components/ui/link-button";
import type { RolloutView } from "@/lib/releases/rollout-view";
import { StageButton } from "./staging/stage-button";

export function OutdatedNotice({
  rollout: { skill, version, outdated },
}: {
  rollout: RolloutView;
}): ReactNode {
  if (!outdated) return null;
  return (
    <Callout
      tone="warning"
      title={`${version} is outdated`}
      action={
        <>
          <StageButton name={skill} version={version} label="Merge and stage again" />
          <LinkButton
            size="sm"
            variant="ghost"
            href={`/skills/${skill}?version=${encodeURIComponent(version)}`}
          >
            Open in the editor
          </LinkButton>
        </>
      }
    >
      It serves no call, and the gate will not promote it. Promoting by hand merges the two, and runs the
      tests first.
    </Callout>
  );
}
