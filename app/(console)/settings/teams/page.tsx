import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { AddTeam } from "@/components/settings/teams/team-dialogs";
import { TeamsTable } from "@/components/settings/teams/teams-table";
import { Section } from "@/components/ui/section";
import { can } from "@/lib/access/permissions";
import { listTeams } from "@/lib/access/teams/list-teams";
import { listUsers } from "@/lib/access/users/list-users";

export const metadata: Metadata = { title: "Teams" };

export default async function TeamsPage(): Promise<ReactNode> {
  const { role } = await currentActor();
  const [teams, users] = await Promise.all([
    load(listTeams, {}),
    can(role, listUsers.access) ? load(listUsers, {}) : undefined,
  ]);
  return (
    <Section
      title="Teams"
      description="Each skill, connection and agent belongs to one team. Only its members change it and read its calls. Admins do so in every team."
      actions={<AddTeam />}
      flush
    >
      <TeamsTable teams={teams.items} emails={users?.items.map(({ email }) => email) ?? []} />
    </Section>
  );
}
