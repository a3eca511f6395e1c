import { Lock } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";
import { PERMISSIONS, type Permission } from "@/lib/access/permissions";
import { getTeam } from "@/lib/access/teams/list-teams";
import { isMember } from "@/lib/access/teams/membership";
import { whyNot } from "@/lib/access/why-not";
import { someOf } from "@/lib/platform/some-of";

export const metadata: Metadata = { title: "No access" };

export default async function NoAccessPage(props: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor();
  const { role } = actor;
  const { needs = "", team } = await readParams(props.searchParams);
  if (team && !isMember(actor, team)) {
    const { name, members } = await load(getTeam, { name: team });
    const whom = members.length > 0 ? `Ask one of them (${someOf(members, 3)}), or ask` : "Ask";
    return (
      <EmptyState
        as="h1"
        icon={<Lock />}
        title={`That belongs to the team ${name}`}
        description={`Only its members can open it. ${whom} an admin to add you to the team.`}
        action={<LinkButton href={`/skills?team=${name}`}>See its skills</LinkButton>}
      />
    );
  }
  const reason = Object.hasOwn(PERMISSIONS, needs) ? whyNot(role, needs as Permission)?.message : undefined;
  return (
    <EmptyState
      as="h1"
      icon={<Lock />}
      title="You don't have access to that page"
      description={`${reason ?? ""} Your role is ${role}. An admin can change it under Settings.`}
      action={<LinkButton href="/">Go to the overview</LinkButton>}
    />
  );
}
