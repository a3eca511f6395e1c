"use client";

import type { ReactNode } from "react";
import { saveProposalAction } from "@/app/(console)/evaluations/improvements/actions";
import { rolloutHref } from "@/components/releases/rollout-href";
import { StageButton } from "@/components/releases/staging/stage-button";
import { ReleaseButton } from "@/components/skills/versions/release-button";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { LinkButton } from "@/components/ui/link-button";
import { useAction } from "@/components/ui/use-action";
import type { ImprovementView } from "@/lib/authoring/improve/get-improvement";
import type { Channels } from "@/lib/skills/find-skill";
import { ImproveButton } from "./improve-button";

/** With no `channels`, the skill has been archived or removed. */
type Props = { improvement: ImprovementView; channels: Channels | undefined };

function SaveButton({ id }: { id: string }): ReactNode {
  const save = useAction(saveProposalAction, {
    success: ({ draft_version }) => `Saved draft ${draft_version}`,
  });
  return (
    <Button
      size="sm"
      variant="primary"
      permission="skills:edit"
      pending={save.pending}
      onClick={() => save.run({ id })}
    >
      Save as draft
    </Button>
  );
}

function wayOn({ improvement, channels }: Props): [standing: string, actions?: ReactNode] {
  const { id, skill, draft_version: version } = improvement;
  const link = (href: string, label: string): ReactNode => (
    <LinkButton size="sm" href={href}>
      {label}
    </LinkButton>
  );
  if (!channels) return ["The skill is no longer in the library."];
  if (!version) {
    return [
      "It was not saved, since the skill had other changes. Saving adds it to them, in the draft.",
      <SaveButton key="save" id={id} />,
    ];
  }
  if (version === channels.stable)
    return [`It is published, as ${version}.`, link(`/skills/${skill}`, "Open the skill")];
  if (version === channels.staging)
    return [`It is in staging, as ${version}.`, link(rolloutHref({ skill, version }), "See its rollout")];
  if (version !== channels.draft)
    return [
      `It was saved as ${version}, and the skill has moved on.`,
      link(`/skills/${skill}/versions`, "See its versions"),
    ];
  return [
    `It is saved as draft ${version}. Agents do not have it yet.`,
    <>
      {link(`/skills/${skill}`, "Open the draft")}
      <StageButton name={skill} version={version} />
      <ReleaseButton name={skill} version={version} move="publish" />
    </>,
  ];
}

export function Outcome(props: Props): ReactNode {
  const { skill, agent, outcome, stopped, summary } = props.improvement;
  if (outcome === "better") {
    const [standing, actions] = wayOn(props);
    return (
      <Callout tone="success" title="A wording did better" action={actions}>
        <p>{summary}</p>
        <p>{standing}</p>
      </Callout>
    );
  }
  return (
    <Callout
      tone={outcome ? "info" : stopped ? "warning" : "danger"}
      title={outcome ? "The skill is unchanged" : "It did not finish, and the skill is unchanged"}
      className="wrap-anywhere"
      action={
        props.channels && (
          <>
            <LinkButton size="sm" href={`/evaluations/cases?skill=${skill}`}>
              Add cases
            </LinkButton>
            <ImproveButton withOptions name={skill} agent={agent} />
          </>
        )
      }
    >
      {summary}
    </Callout>
  );
}
