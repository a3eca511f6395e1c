import type { ReactNode } from "react";
import { SkillLink } from "@/components/skills/skill-link";
import { Callout } from "@/components/ui/callout";
import { LinkButton } from "@/components/ui/link-button";
import type { DemandGroup } from "@/lib/insights/demand/describe-group";

type Props = { blocked: NonNullable<DemandGroup["blocked"]>; agents: string[] };

export function BlockedNotice({ blocked: { skill, reason, roles }, agents }: Props): ReactNode {
  return (
    <Callout
      tone="warning"
      title="A skill for this exists"
      action={
        <LinkButton size="sm" href={`/skills/${skill}?tab=access`}>
          Review its access
        </LinkButton>
      }
    >
      <SkillLink name={skill} /> fits these requests, but{" "}
      {reason === "not_granted"
        ? `it is not granted to ${agents.join(" or ")}.`
        : `it needs a user with the role ${roles.join(" or ")}.`}
    </Callout>
  );
}
