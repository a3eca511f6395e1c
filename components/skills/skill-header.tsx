import { Activity, CopyPlus, Power } from "lucide-react";
import type { ReactNode } from "react";
import { RolloutLinks } from "@/components/releases/staging/rollout-links";
import { TeamBadge } from "@/components/teams/team-badge";
import { LinkButton } from "@/components/ui/link-button";
import { PageHeader } from "@/components/ui/page-header";
import { RouteTabs } from "@/components/ui/route-tabs";
import type { RolloutSummary } from "@/lib/releases/views/list-rollouts";
import type { SkillKind, SkillState } from "@/lib/skills/document";
import type { Channels } from "@/lib/skills/find-skill";
import { ExportLink } from "./export-link";
import { KindBadge } from "./kind-badge";
import { StatusBadges } from "./skill-badges";
import { StateButton } from "./versions/state-button";

type Props = {
  name: string;
  kind: SkillKind | undefined;
  team: string;
  state: SkillState;
  channels: Channels;
  rollouts: RolloutSummary[];
  isMerged?: boolean;
};

export function SkillHeader({ name, kind, team, state, channels, rollouts, isMerged }: Props): ReactNode {
  const tabs = [
    { href: `/skills/${name}`, label: "Edit" },
    { href: `/skills/${name}/activity`, label: "Activity" },
    { href: `/skills/${name}/quality`, label: "Quality" },
    { href: `/skills/${name}/versions`, label: "Versions" },
    { href: `/skills/${name}/try`, label: "Try it" },
  ];
  return (
    <div className="flex flex-col gap-2">
      <PageHeader
        mono
        title={name}
        breadcrumb={[{ label: "Skills", href: "/skills" }]}
        badges={
          <>
            <KindBadge kind={kind} />
            <StatusBadges state={state} channels={channels} />
            <TeamBadge team={team} />
          </>
        }
        actions={
          <>
            <RolloutLinks rollouts={rollouts} />
            <LinkButton variant="ghost" href={`/calls?skill=${name}`} icon={<Activity />}>
              View calls
            </LinkButton>
            <LinkButton
              variant="ghost"
              href={`/skills/~new?from=${name}`}
              icon={<CopyPlus />}
              permission="skills:edit"
            >
              Duplicate
            </LinkButton>
            <ExportLink name={name} />
            {state !== "archived" && !isMerged && (
              <StateButton
                name={name}
                move={state === "active" ? "Disable" : "Enable"}
                variant={state === "active" ? "ghost" : "secondary"}
                icon={<Power />}
              />
            )}
          </>
        }
      />
      <RouteTabs label="Skill" tabs={tabs} />
    </div>
  );
}
