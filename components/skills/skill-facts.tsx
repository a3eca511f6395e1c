import type { ReactNode } from "react";
import { SharedWith } from "@/components/teams/sharing";
import { DefinitionList } from "@/components/ui/definition-list";
import { formatNumber, formatPercent } from "@/components/ui/format";
import { JsonView } from "@/components/ui/json-view";
import { Labelled } from "@/components/ui/labelled";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Team } from "@/lib/access/teams/list-teams";
import type { LibraryHealth } from "@/lib/insights/activity/list-library-health";
import { someOf } from "@/lib/platform/some-of";
import type { SkillOutline } from "@/lib/skills/skill-outline";
import { EffectBadge } from "./skill-badges";

type Props = { skill: SkillOutline; team: Team; week?: LibraryHealth["items"][number] };

export function SkillFacts({ skill, team, week }: Props): ReactNode {
  const { allowed_agents: agents, allowed_roles: roles } = skill;
  const schemas = { Input: skill.input_schema, Output: skill.output_schema };
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Section
        title={`It belongs to ${team.name}`}
        description="Only that team's members see its steps, its versions and what its calls hold."
      >
        <DefinitionList
          items={[
            { term: "Owner", value: skill.owner || null },
            { term: "Members", value: team.members.length > 0 ? someOf(team.members) : null },
            { term: "Shared with", value: <SharedWith teams={skill.shared_with} /> },
            { term: "Effect", value: <EffectBadge effect={skill.effect} /> },
            { term: "Tags", value: skill.tags.join(", ") || null },
            { term: "Agents", value: agents.includes("*") ? "All agents" : agents.join(", ") || "None" },
            { term: "User roles", value: roles.join(", ") || "Any user" },
            { term: "Calls, 7 d", value: formatNumber(week?.calls ?? 0) },
            { term: "Failed", value: formatPercent(week?.calls ? week.failure_rate : null) },
            { term: "Updated", value: <Time value={skill.updated_at} /> },
          ]}
        />
      </Section>
      {skill.channels.stable && (
        <Section
          title="What it takes and gives"
          description={`In the stable version, ${skill.channels.stable}.`}
        >
          {Object.entries(schemas).map(
            ([title, schema]) =>
              schema != null && (
                <Labelled key={title} title={title}>
                  <JsonView value={schema} maxHeight={320} />
                </Labelled>
              ),
          )}
        </Section>
      )}
    </div>
  );
}
