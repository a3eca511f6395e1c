"use client";

import type { ReactNode } from "react";
import { SharedWith } from "@/components/teams/sharing";
import { useTeams } from "@/components/teams/teams-context";
import { Callout } from "@/components/ui/callout";
import { DefinitionList } from "@/components/ui/definition-list";
import { SidePanel } from "@/components/ui/side-panel";
import { useUrlState } from "@/components/ui/use-url-state";
import type { ConnectionDetail } from "@/lib/connectors/get-connection";
import { isConnectionType, KINDS } from "@/lib/connectors/kinds";
import { SkillLinks } from "./skill-links";

/** Another team's connection: whose it is and who uses it, without its settings. */
export function OtherConnection({ connection }: { connection: ConnectionDetail }): ReactNode {
  const { name, type, team, shared_with, used_by } = connection;
  const url = useUrlState("connection", "new");
  return (
    <SidePanel
      open
      className="max-w-xl"
      title={name}
      description={isConnectionType(type) && KINDS[type].purpose}
      onOpenChange={() => url.set({ connection: null, new: null })}
    >
      <Callout title={useTeams().whyNotMember(connection)}>
        Only its members see its settings. To use it in a skill, ask them to share it with your team.
      </Callout>
      <DefinitionList
        items={[
          { term: "Team", value: team },
          { term: "Shared with", value: <SharedWith teams={shared_with} /> },
          { term: "Used by", value: <SkillLinks names={used_by} max={30} /> },
        ]}
      />
    </SidePanel>
  );
}
